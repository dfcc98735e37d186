#include "engine/recording/verbs.hpp"

#include <algorithm>
#include <array>

#include "mixer/buses/strips.hpp"

namespace sori {
namespace {

constexpr int kAnyTarget = kNamedVoice | kNamedSound | kNamedTag | kNamedBus | kNamedEmitter;
constexpr int kAnyMovable = kNamedVoice | kNamedEmitter | kNamedListener;

constexpr auto kRecordedVerbs = std::to_array<RecordedVerb>({
    {Verb::kPlay, "play", kNamedAnew},
    {Verb::kAttach, "loaded", kNamedVoice},
    {Verb::kFail, "load_failed", kNamedVoice},
    {Verb::kReport, "look_at", kNamedVoice | kNamedNothing},
    {Verb::kStop, "stop", kAnyTarget},
    {Verb::kPause, "pause", kAnyTarget},
    {Verb::kResume, "resume", kAnyTarget},
    {Verb::kSeek, "seek", kAnyTarget, "to", kPositionRange},
    {Verb::kMute, "mute", kAnyTarget},
    {Verb::kUnmute, "unmute", kAnyTarget},
    {Verb::kFinishLoop, "finish_loop", kAnyTarget},
    {Verb::kSetVolume, "set", kAnyTarget, "volume", kVolumeRange},
    {Verb::kMultiplyVolume, "set", kAnyTarget, "multiply", kVolumeRange},
    {Verb::kSetPitch, "set", kAnyTarget, "pitch", kPitchRange},
    {Verb::kSetPan, "set", kAnyTarget, "pan", {"pan", -1, 1}},
    {Verb::kSetLowPass, "set", kAnyTarget, "low_pass", kFrequencyRange},
    {Verb::kSetHighPass, "set", kAnyTarget, "high_pass", kFrequencyRange},
    {Verb::kSetOcclusion, "set", kAnyTarget, "occlusion", kOcclusionRange},
    {Verb::kMove, "set", kAnyMovable, "position"},
    {Verb::kTeleport, "teleport", kAnyMovable, "position"},
    {Verb::kSetVelocity, "set", kAnyMovable, "velocity"},
    {Verb::kSetDirection, "set", kAnyMovable, "direction"},
    {Verb::kStartSend, "first_send", kNamedVoice, "level", kVolumeRange},
    {Verb::kSetSend, "send", kAnyTarget, "level", kVolumeRange},
    {Verb::kMakeSound, "add_sound", kNamedAnew},
    {Verb::kMakeTag, "add_tag", kNamedAnew},
    {Verb::kMakeEmitter, "add_emitter", kNamedAnew},
    {Verb::kMakeBus, "add_bus", kNamedAnew},
    {Verb::kMakeLink, "add_link", kNamedSound},
    {Verb::kLink, "add", kNamedSound},
    {Verb::kUnlink, "remove", kNamedSound},
    {Verb::kUnload, "unload", kNamedSound},
    {Verb::kRemoveEmitter, "remove_emitter", kNamedEmitter},
    {Verb::kForget, "forget", kNamedSound | kNamedEmitter},
    {Verb::kMakeStrip, "add_strip", kNamedBus},
    {Verb::kSetHeight, "set", kNamedStrip, "height", {"height", 0, 64 * kMaxStrips}},
    {Verb::kSetProcessor, "add_rack", kNamedStrip},
    {Verb::kProcess, "effect", kNamedRack},
    {Verb::kSetTrim, "set", kNamedBus, "snapshot_volume", kVolumeRange},
    {Verb::kSetDuck, "duck", kNamedBus, "volume", kVolumeRange},
    {Verb::kAddPiece, "add_music", kNamedAnew},
    {Verb::kConduct, "music", kNamedPiece},
    {Verb::kSetLimit, "set", kNamedSound | kNamedBus, "max_instances", {"max_instances", 0, 1e9}},
    {Verb::kSetParameter, "set", kNamedLead | kNamedBus, "parameter"},
    {Verb::kEditLayer, "edit_layer", kNamedLayer},
    {Verb::kSetSpeakers, "set", kNamedBus, "speakers", kSpeakersRange},
    {Verb::kSetListeners, "set", kNamedBus, "listeners", kListenerCountRange},
    {Verb::kSetHrtf, "set", kNamedBus, "hrtf", {"hrtf", 0, 1}},
    {Verb::kSetFilters, "ears", kNamedBus},
    {Verb::kSetSpace, "space", kNamedBus},
    {Verb::kSetZone, "zone", kNamedBus},
});

}  // namespace

std::span<const RecordedVerb> recorded_verbs() { return kRecordedVerbs; }

const RecordedVerb* find_recorded_verb(Verb verb) {
  const auto* const found = std::ranges::find(kRecordedVerbs, verb, &RecordedVerb::verb);
  return found != kRecordedVerbs.end() ? found : nullptr;
}

}  // namespace sori

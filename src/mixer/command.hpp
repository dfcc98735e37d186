#pragma once

#include <array>
#include <cstdint>

#include "base/loop_path.hpp"
#include "base/paged_array.hpp"
#include "sori/handles.hpp"
#include "sori/spatial.hpp"
#include "sori/voice.hpp"

namespace sori {

class BusProcessor;
struct Clip;
class Feed;
class HrtfFilters;
struct MusicPiece;
struct LayerCurves;
struct Strip;

enum class Verb : std::uint8_t {
  // For a voice.
  kPlay,
  kAttach,    // Its sound has loaded.
  kFail,      // Its sound could not be loaded.
  kSwapClip,  // Its sound has new audio. The old fades out in the voice with index `other` and generation `value`.
  kReport,
  kStartSend,  // A kSetSend that is part of its play, and so leaves curves as they are.
  // For a voice or a group.
  kStop,
  kPause,
  kResume,
  kSeek,
  kMute,
  kUnmute,
  kSetVolume,
  kMultiplyVolume,
  kSetPitch,
  kSetPan,
  kFinishLoop,
  kSetLowPass,
  kSetHighPass,
  kSetOcclusion,
  kSetSend,  // `other` is the send, which the first such order makes.
  // For a designed voice, or else with the master bus for all. `other` is the parameter.
  kSetParameter,
  // For a voice, an emitter or a listener, with `vector`.
  kMove,
  kTeleport,
  kSetVelocity,
  kSetDirection,
  // For a group. `other` is the parent bus, or the link between a sound and a tag.
  kMakeSound,
  kMakeTag,
  kMakeEmitter,
  kMakeListener,
  kMakeBus,
  kMakeMusicBus,
  kMakeLink,  // `value` is the tag.
  kLink,
  kUnlink,
  kUnload,
  kRemoveEmitter,
  kForget,
  kSetLimit,   // `value` is the most voices, and `other` who gives way.
  kSetHeight,  // Of a bus's strip.
  kProcess,    // For a bus's processor.
  kSetTrim,    // A bus's gain from snapshots.
  kSetDuck,    // `other` is the cause, `fade` the attack, and `vector.x` the release in seconds.
  // For the whole mix. The target is the master bus.
  kSetSpeakers,
  kSetListeners,
  kConduct,  // `other` is the serial of a piece of music.
  kSetHrtf,  // `value` is 1 for on.
  // With the member of Command that is named, and never timed.
  kEditLayer,     // layer
  kAddPiece,      // piece
  kMakeStrip,     // strip
  kSetProcessor,  // processor
  kSetFilters,    // filters
  kSetSpace,      // space
  kSetZone,       // zone, numbered `other`
};

/// One thing for the mixer to do.
struct Order {
  Verb verb = Verb::kStop;
  /// A listener's up, in 127ths, with kSetDirection.
  std::array<std::int8_t, 3> up{};
  Target target;
  double value = 0;
  /// In frames. 0 is a change at once, which whatever is sounding smooths over the shortest ramp.
  std::int32_t fade = 0;
  std::uint32_t other = kNoIndex;
  Frame at = kNow;
  Ticket ticket;
  Vec3 vector;
  /// The bus of a kSetSend.
  std::uint32_t to = kNoIndex;
};

/// As the `other` of a kPlay: the voice waits for the conductor to start it.
inline constexpr std::uint32_t kConducted = kNoIndex - 1;

/// While a voice's sound is loading its rate is unknown, so its place counts in these parts of a second.
inline constexpr int kUnknownRate = 1 << 30;

/// The groups that a voice is directly under.
struct Family {
  std::uint32_t sound = kNoIndex;
  std::uint32_t bus = kNoIndex;
  std::uint32_t emitter = kNoIndex;
};

/// Where a voice gets its position from.
enum class Anchor : std::uint8_t { kNowhere, kOwn, kEmitter };

/// What a voice reads. With no clip, it waits for a kAttach.
struct VoiceAudio {
  const Clip* clip = nullptr;
  Feed* feed = nullptr;
  LoopPath path;
  Frame from = 0;
};

/// With the lowest pitch of a play, this gives the highest that a voice can have.
inline constexpr float kMaxLayerPitch = kMaxPitch / kMinPitch;

/// What sets one layer of a designed sound apart, before its curves.
struct LayerValues {
  /// They multiply what the verbs set, and the pan is added.
  float volume = 1;
  float pitch = 1;
  float pan = 0;
  /// Negative for the play's own, or in a kEditLayer, for no change.
  float low_pass = -1;
  float high_pass = -1;
  /// Which of its sound's files it plays. Voices of different files are not copies of each other.
  int file = 0;
  LayerCurves* curves = nullptr;
};

/// A layer's voice that is yet to be made. The mixer reads it only as it takes in the play.
struct LayerLaunch {
  Voice voice;
  LayerLaunch* next = nullptr;
  LayerValues values;
  VoiceAudio audio;
  /// The seconds of silent lead-in that `audio.from` has, at the pitch before any curve.
  float delay = 0;
  /// It runs silently up to the second `onset` of its file, unless that is negative, and then fades in.
  std::int32_t fade = 0;
  double onset = -1;
};

/// What a new voice plays, and how. kAttach and kSwapClip use only the audio.
struct Launch {
  VoiceAudio audio;
  const Spatial* spatial = nullptr;
  /// A designed sound has a voice for each of these, with its own audio. The first is the order's target.
  LayerLaunch* layers = nullptr;
  /// Its cooldown, and how long later triggers may join it, or -1.
  Frame cooldown = 0;
  Frame merge = -1;
  Family family;
  float volume = 1;
  float pitch = 1;
  float pan = 0;
  /// Negative for the default rule.
  float overlap_gain = -1;
  std::int32_t priority = 0;
  float low_pass = 0;
  float high_pass = 0;
  float occlusion = 0;
  /// For kOwn, the position is the order's `vector`.
  Anchor anchor = Anchor::kNowhere;
  bool relative = false;
};

struct Command {
  Order order;
  union {
    Launch launch{};
    LayerValues layer;
    MusicPiece* piece;
    Strip* strip;
    BusProcessor* processor;
    const HrtfFilters* filters;
    Space space;
    ZoneShape zone;
  };
};

/// Visits the voices that a kPlay starts, from the lead on.
template <class Visit>
void for_each_voice_of(const Command& play, Visit&& visit) {
  if (play.launch.layers == nullptr) return visit(Voice{play.order.target.index, play.order.target.generation});
  for (const LayerLaunch* layer = play.launch.layers; layer != nullptr; layer = layer->next) visit(layer->voice);
}

}  // namespace sori

// What each verb does to a voice.

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "mixer/tape.hpp"
#include "mixer/voices/voices.hpp"

namespace sori {
namespace {

constexpr double kLatestOneShotSeconds = 0.1;

}  // namespace

Playback* Voices::find(Target target) {
  if (target.index >= voices_.size()) return nullptr;
  Playback& voice = voices_[target.index];
  const bool alive = voice.phase != Playback::Phase::kFree && voice.phase != Playback::Phase::kEnding;
  return alive && voice.handle.generation == target.generation ? &voice : nullptr;
}

void Voices::obey(const Order& order) {
  if (order.verb == Verb::kReport) return report(order.target);
  if (order.target.is_voice) {
    if (Playback* voice = find(order.target)) voice->role ? obey_whole(*voice, order) : obey_voice(*voice, order);
  } else if (groups_.make(order)) {
    if (order.verb == Verb::kMakeListener) positions_.add_listener(order.target.index);
    if (order.verb == Verb::kMakeListener || order.verb == Verb::kMakeEmitter)
      positions_.put(order.target, order.vector, now_);
  } else if (groups_[order.target.index].generation == order.target.generation) {
    obey_group(groups_[order.target.index], order);
  }
}

void Voices::attach(const Order& order, const VoiceAudio& audio) {
  Playback* const found = find(order.target);
  if (found == nullptr || found->clip != nullptr) return;
  Playback& voice = *found;
  voice.clip = audio.clip;
  voice.feed = audio.feed;
  voice.head.path = audio.path;
  // finish_loop may have come first.
  if (!voice.endless && audio.path.exit == kNever) voice.head.path.exit = audio.path.end;
  // The loop that was asked for may not fit the clip.
  voice.endless = voice.head.path.exit == kNever;
  const double seconds = static_cast<double>(voice.head.place) / kUnknownRate;
  voice.head.place = std::llround(seconds * voice.rate());
  voice.head.path.enter(voice.head.place, voice.frames());
  voice.jumped = true;
  const bool one_shot = audio.path.exit == audio.path.end && !groups_[voice.family.bus].music;
  const bool late =
      voice.phase == Playback::Phase::kLive && static_cast<double>(now_ - voice.mark) > kLatestOneShotSeconds * rate_;
  const bool live = feedback_.tape != nullptr ? feedback_.tape->is_live() : !offline_;
  if (one_shot && late && live && !voice.paused) return end(voice, EndReason::kTooLate);
  refresh(voice);
}

void Voices::obey_voice(Playback& voice, const Order& order) {
  slots_.advance(voice, now_);
  const auto value = static_cast<float>(order.value);
  Slot* const slot = slots_.of(voice);
  switch (order.verb) {
    case Verb::kPlay:
      return play(voice);
    case Verb::kAttach:
    case Verb::kSwapClip:
    case Verb::kEditLayer:
      return;
    case Verb::kSetParameter:
      return set_own_parameter(voice, order);
    case Verb::kFail:
      return end(voice, EndReason::kFailed);
    case Verb::kStop:
    case Verb::kUnload:
      return stop(voice, order.fade);
    case Verb::kSeek:
      seek(voice, order.value, order.fade);
      break;
    case Verb::kSetPitch:
      if (voice.role != nullptr) {
        voice.role->verb_pitch = value;
        voice.role->verb_pitch_end = now_ + order.fade;
        head_for_pitch(voice, order.fade);
        break;
      }
      voice.pitch.go(now_, value, voice.fresh ? order.fade : std::max<Frame>(order.fade, slots_.declick()));
      break;
    case Verb::kSetPan:
      voice.pan.go(now_, voice.role ? std::clamp(value + voice.role->own.pan, -1.0F, 1.0F) : value, order.fade);
      break;
    case Verb::kFinishLoop:
      voice.endless = false;
      if (voice.clip != nullptr) voice.head.path.leave_after(voice.head.place);
      if (slot != nullptr) slot->window = {};
      break;
    case Verb::kSetLowPass:
    case Verb::kSetHighPass:
      set_filter(voice, order.verb == Verb::kSetLowPass ? voice.low_pass : voice.high_pass, value, order.fade);
      break;
    case Verb::kSetOcclusion:
      if (const std::uint8_t amount = to_occlusion(value); amount != voice.occlusion) {
        voice.occlusion = amount;
        occlude(voice, order.fade);
      }
      break;
    case Verb::kStartSend:
    case Verb::kSetSend:
      return set_send(voice, order);
    case Verb::kMove:
    case Verb::kTeleport:
    case Verb::kSetVelocity:
    case Verb::kSetDirection:
      move(voice, order);
      // One that is heard follows when the frame's orders are all in.
      if (slot != nullptr && slot->heard) return;
      break;
    default:
      voice.controls.apply(order, now_);
      break;
  }
  if (voice.phase == Playback::Phase::kLive) hold(voice, order.fade, order.verb == Verb::kPause);
  refresh(voice);
}

void Voices::set_filter(Playback& voice, float& filter, float hz, Frame fade) {
  filter = hz;
  if (Slot* const slot = slots_.of(voice))
    slots_.retune(*slot, voice.fresh ? fade : std::max(fade, 2 * slots_.declick()));
}

// A play's layers share one list of sends.
void Voices::set_send(Playback& lead, const Order& order) {
  for_each_layer(lead, [&](Playback& layer) { slots_.advance(layer, now_); });
  // The first send to that bus is the one in force, so a new one takes over from it.
  std::optional<float> inherited;
  lead.for_each_plain_send(groups_, [&](const SendNode& send) {
    if (!inherited && send.to == order.to) inherited = send.level.at(now_);
  });
  change_send(lead.controls, order, inherited.value_or(0));
  for_each_layer(lead, [&](Playback& layer) {
    layer.controls.first_send = lead.controls.first_send;
    // It holds until the curve next moves.
    for (SendNode& send :
         layer.role != nullptr && order.verb == Verb::kSetSend ? layer.role->sends : std::span<SendNode>()) {
      if (send.to == order.to) send.level.go(now_, static_cast<float>(order.value), order.fade);
    }
    refresh(layer);
  });
}

void Voices::change_send(Controls& controls, const Order& order, float inherited) {
  std::uint32_t known = controls.first_send;
  while (known != kNoIndex && known != order.other) known = groups_.send(known).next;
  SendNode& send = groups_.send(order.other);
  if (known == kNoIndex) send = {Ramp(inherited), order.to, std::exchange(controls.first_send, order.other)};
  send.level.go(now_, static_cast<float>(order.value), order.fade);
}

void Voices::stop(Playback& voice, Frame fade) {
  if (fade == 0 || !voice.running) return end(voice, EndReason::kStopped);
  if (voice.stopping && voice.envelope.end <= now_ + fade) return;
  count_instance(voice, -1);
  voice.stopping = true;
  voice.envelope.go(now_, 0, fade);
  refresh(voice);
}

void Voices::seek(Playback& voice, double seconds, Frame fade) {
  if (voice.feed != nullptr && voice.feed->is_live()) return;
  const Frame frame = std::llround(seconds * voice.rate());
  Playhead& head = voice.head;
  if (voice.clip != nullptr) {
    slots_.hand_over(voice, fade);
    head.path.drop_passes_before(head.place);
    if (voice.endless) head.path.exit = kNever;
    head.path.enter(frame, voice.frames());
  }
  if (voice.role != nullptr) voice.role->delay = 0;
  head.place = frame;
  head.fraction = 0;
  if (voice.begun) voice.mark = frame;
  voice.parked = voice.paused && voice.gate.end <= now_ + slots_.declick();
  voice.jumped = true;
}

}  // namespace sori

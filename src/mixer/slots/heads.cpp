// A slot's playheads: how fast they move, how a seek hands over between them, and whether their audio has arrived.

#include <algorithm>
#include <utility>

#include "mixer/slots/slots.hpp"
#include "mixer/tape.hpp"

namespace sori {
namespace {

constexpr Ramp kNoDoppler;

// A stream that has just started or sought may take this long to arrive before that counts as an underrun.
constexpr double kStreamGraceSeconds = 0.1;

// A stream keeps this many frames behind a playhead, for at another pitch the resampler may need more than it does now.
constexpr Frame kLeastStreamHistory = 64;

bool has_free_tail(const Slot& slot, Frame now) {
  return std::ranges::any_of(slot.tails, [&](const Slot::Tail& tail) { return tail.fade.end <= now; });
}

}  // namespace

const Ramp& Slots::doppler_of(const Playback& voice) const {
  return voice.slot != kNoIndex ? slots_[voice.slot].doppler : kNoDoppler;
}

std::uint64_t Slots::step_at(const Playback& voice, Frame frame) const {
  const Ramp& doppler = doppler_of(voice);
  const float pitch = voice.pitch.at(frame);
  if (frame >= doppler.end) return voice.step_for(pitch * doppler.target, rate_);
  if (!glides_straight(voice, pitch)) return voice.step_for(pitch * doppler.at(frame), rate_);
  // Counted back from the end in whole steps, it is just what adding the glide frame by frame comes to.
  const auto step = static_cast<std::int64_t>(voice.step_for(pitch * doppler.target, rate_));
  return std::max(step - doppler_glide(voice, pitch) * (doppler.end - frame), std::int64_t{1});
}

// Whether no Doppler shift can take the step to kMaxStep, where it would stop following a straight line.
bool Slots::glides_straight(const Playback& voice, float pitch) const {
  return pitch * static_cast<float>(voice.rate()) <= static_cast<float>(kMaxStep / 4 * rate_);
}

std::int64_t Slots::doppler_glide(const Playback& voice, float pitch) const {
  return static_cast<std::int64_t>(-0x1p32 * doppler_of(voice).slope * pitch * voice.rate() / rate_);
}

std::uint64_t Slots::fastest_step(const Playback& voice, Frame frames) const {
  if (!is_gliding(voice)) return voice.step;
  // Doppler alone moves the step along a straight line.
  if (voice.at >= voice.pitch.end && doppler_of(voice).slope > 0) return voice.step;
  const float pitch = std::max(voice.pitch.at(voice.at), voice.pitch.at(voice.at + frames));
  return std::max(voice.step, voice.step_for(pitch * doppler_of(voice).most(voice.at), rate_));
}

bool Slots::is_gliding(const Playback& voice) const {
  return voice.at < std::max(voice.pitch.end, doppler_of(voice).end);
}

// The playhead may sound only while it has audio, and while there is a tail for the next seek to move it to.
void Slots::fade_head(Slot& slot) {
  const Playback& voice = *slot.voice;
  const Frame now = voice.at;
  const bool supplied = voice.feed == nullptr || voice.feed->is_live() || supply(voice);
  if (voice.parked) {
    slot.head_fade = Ramp(0);
  } else if (supplied) {
    slot.silent_since = kNever;
    if (slot.head_fade.target == 0 && has_free_tail(slot, now)) {
      slot.head_fade.go(now, 1, std::exchange(slot.head_fade_in, declick_));
    }
  } else if (slot.head_fade.target == 1) {
    slot.head_fade.go(now, 0, declick_);
    feedback_.stream_underruns.add();
  } else if (static_cast<double>(now - slot.silent_since) > kStreamGraceSeconds * rate_) {
    slot.silent_since = kNever;
    feedback_.stream_underruns.add();
  }
}

void Slots::hand_over(Playback& voice, Frame fade) {
  if (voice.slot == kNoIndex || voice.fresh) {
    release(voice);
    return;
  }
  Slot& slot = slots_[voice.slot];
  const Frame now = voice.at;
  fade = std::max(fade, declick_);
  // Those already fading must not outlast the new crossfade, or there would be too much sound.
  for (Slot::Tail& tail : slot.tails) {
    if (tail.fade.end > now + fade) tail.fade.go(now, 0, fade);
  }
  if (slot.head_fade.at(now) > 1e-6F) {
    Slot::Tail& tail = *std::ranges::min_element(slot.tails, {}, [](const Slot::Tail& t) { return t.fade.end; });
    tail = {voice.head, slot.head_fade};
    tail.fade.go(now, 0, fade);
  }
  if (!has_free_tail(slot, now)) {
    Ramp& faintest =
        std::ranges::min_element(slot.tails, {}, [&](const Slot::Tail& t) { return t.fade.at(now); })->fade;
    if (faintest.end > now + declick_) faintest.go(now, 0, declick_);
  }
  slot.window = {};
  slot.head_fade = Ramp(0);
  slot.head_fade_in = fade;
  slot.silent_since = now;
}

Frame Slots::tails_end(const Playback& voice) const {
  Frame end = 0;
  if (voice.slot == kNoIndex) return end;
  for (const Slot::Tail& tail : slots_[voice.slot].tails) end = std::max(end, tail.fade.end);
  return end;
}

bool Slots::supply(const Playback& voice) const {
  const Frame horizon = kBlockFrames + declick_;
  const std::uint64_t step = fastest_step(voice, horizon);
  const SincTable& table = reader_.table_for(voice, step);
  const bool plain = step == kOneFrame && voice.head.fraction == 0;
  const Frame ahead = static_cast<Frame>(horizon * step >> 32) + (plain ? 0 : table.taps() / 2 + 1);
  const Frame behind = std::max<Frame>(table.history(), kLeastStreamHistory);
  const auto demand_of = [&](const Playhead& head) {
    return Demand{head.path, head.place - behind, behind + ahead, speed_of(step) * rate_};
  };
  std::array<Demand, 1 + std::tuple_size_v<decltype(Slot::tails)>> demands{demand_of(voice.head)};
  std::size_t count = 1;
  if (voice.slot != kNoIndex) {
    for (const Slot::Tail& tail : slots_[voice.slot].tails) {
      if (tail.fade.end > voice.at) demands[count++] = demand_of(tail.head);
    }
  }
  voice.feed->want({demands.data(), count});
  const bool supplied = SourceReader::is_supplied(voice, voice.head, ahead);
  return feedback_.tape != nullptr ? feedback_.tape->supplied(voice, supplied) : supplied;
}

}  // namespace sori

// Which voices hold a slot, and what each slot is heading for. The mixing itself is in slots_render.cpp.

#include "mixer/slots.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace sori {
namespace {

// A stream that has just started or sought may take this long to arrive before that counts as an underrun.
constexpr double kStreamGraceSeconds = 0.1;

bool has_free_tail(const Slot& slot, Frame now) {
  return std::ranges::any_of(slot.tails, [&](const Slot::Tail& tail) { return tail.fade.end <= now; });
}

}  // namespace

// Beyond max_heard there is room for as many again to fade out, and for a few more when max_heard is tiny.
Slots::Slots(const Groups& groups, Feedback& feedback, int rate, std::uint32_t max_heard)
    : groups_(groups),
      feedback_(feedback),
      rate_(rate),
      declick_(static_cast<Frame>(std::ceil(kDeclick.count() * rate - 1e-6))),
      slots_(2 * max_heard + 64),
      places_(slots_.size()) {
  used_.reserve(slots_.size());
  for (std::size_t i = slots_.size(); i-- > 0;) free_.push_back(&slots_[i]);
}

void Slots::set_outputs(int outputs) {
  speakers_ = SpeakerMap(outputs);
  for (Slot* slot : used_) {
    route(*slot, slot->voice->at, slot->gains);
    slot->offsets = {};
  }
}

void Slots::acquire(Playback& voice) {
  Slot& slot = *free_.back();
  free_.pop_back();
  voice.slot = static_cast<std::uint32_t>(&slot - slots_.data());
  places_[voice.slot] = static_cast<std::uint32_t>(used_.size());
  used_.push_back(&slot);

  slot.voice = &voice;
  slot.channels = voice.clip->info.channels;
  slot.blend_end = 0;
  std::fill_n(slot.gains.begin(), slot.channels, ChannelGains{});
  std::fill_n(slot.offsets.begin(), slot.channels, ChannelGains{});
  slot.head_fade = Ramp(1);
  slot.head_fade_in = declick_;
  slot.silent_since = kNever;
  for (Slot::Tail& tail : slot.tails) tail.fade = Ramp(0);
  if (voice.feed != nullptr && !voice.feed->is_live() && !supply(voice)) {
    slot.head_fade = Ramp(0);
    slot.silent_since = voice.at;
  }
}

void Slots::release(Playback& voice) {
  if (voice.slot == kNoIndex) return;
  Slot* const last = used_.back();
  used_[places_[voice.slot]] = last;
  places_[last - slots_.data()] = places_[voice.slot];
  used_.pop_back();
  free_.push_back(&slots_[voice.slot]);
  voice.slot = kNoIndex;
  if (voice.feed != nullptr) voice.feed->rest();
}

Frame Slots::update(Playback& voice, bool heard, bool settled) {
  if (voice.slot == kNoIndex) {
    if (!heard) return kNever;
    acquire(voice);
  }
  Slot& slot = slots_[voice.slot];
  const Frame now = voice.at;
  slot.heard = heard;
  retarget(slot);
  if (!heard && slot.blend_end <= now) {
    release(voice);
    return kNever;
  }
  fade_head(slot);
  slot.table = &reader_.table_for(voice, voice.step);
  slot.window = {};

  Frame next = slot.head_fade.corner(now, slot.blend_end > now ? slot.blend_end : kNever);
  for (const Slot::Tail& tail : slot.tails) next = tail.fade.corner(now, next);
  slot.steady = settled && next == kNever && slot.head_fade.target == 1;
  return next;
}

void Slots::route(const Slot& slot, Frame frame, Slot::Matrix& out) const {
  const Playback& voice = *slot.voice;
  const float gain = slot.heard ? voice.gain_at(groups_, frame) : 0;
  speakers_.route(voice.clip->info, gain, pan_gains(voice.pan.at(frame), slot.channels), out.data());
}

void Slots::retarget(Slot& slot) {
  const Playback& voice = *slot.voice;
  Slot::Matrix wanted;
  route(slot, voice.at, wanted);
  // A sound's own beginning is the one edge that is not smoothed.
  const bool from_the_top = voice.fresh && voice.head.place <= 0;
  bool changed = false;
  bool offset = false;
  for (int c = 0; c < slot.channels; ++c) {
    changed = changed || wanted[c] != slot.gains[c];
    for (int o = 0; o < kMaxChannels; ++o) {
      if (!voice.fresh && wanted[c][o] == slot.gains[c][o]) continue;
      const float sounding = voice.fresh ? 0 : slot.gains[c][o] + slot.offsets[c][o];
      slot.offsets[c][o] = from_the_top ? 0 : sounding - wanted[c][o];
    }
    offset = offset || slot.offsets[c] != ChannelGains{};
    slot.gains[c] = wanted[c];
  }
  if (!offset) {
    slot.blend_end = 0;
  } else if (changed || voice.fresh) {
    slot.blend_end = voice.at + declick_;
  }
}

// The playhead may sound only while it has audio, and while there is a tail for the next seek to move it to.
void Slots::fade_head(Slot& slot) {
  const Playback& voice = *slot.voice;
  const Frame now = voice.at;
  const bool supplied = voice.feed == nullptr || voice.feed->is_live() || supply(voice);
  if (supplied) {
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
  const std::uint64_t step = std::max(voice.step, voice.step_at(voice.at + horizon, rate_));
  const SincTable& table = reader_.table_for(voice, step);
  const bool plain = step == kOneFrame && voice.head.fraction == 0;
  const Frame ahead = static_cast<Frame>(horizon * step >> 32) + (plain ? 0 : table.taps() / 2 + 1);
  const auto demand_of = [&](const Playhead& head) {
    return Demand{head.path, head.place - table.history(), table.history() + ahead,
                  static_cast<double>(step) * 0x1p-32 * rate_};
  };
  std::array<Demand, 1 + std::tuple_size_v<decltype(Slot::tails)>> demands{demand_of(voice.head)};
  std::size_t count = 1;
  if (voice.slot != kNoIndex) {
    for (const Slot::Tail& tail : slots_[voice.slot].tails) {
      if (tail.fade.end > voice.at) demands[count++] = demand_of(tail.head);
    }
  }
  voice.feed->want({demands.data(), count});
  return SourceReader::is_supplied(voice, voice.head, ahead);
}

}  // namespace sori

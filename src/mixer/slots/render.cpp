// Turns slots into sound. A steady voice takes the short loop in end_block; any other goes through render.

#include <algorithm>
#include <cmath>
#include <utility>

#include "dsp/mix.hpp"
#include "mixer/slots/slots.hpp"

namespace sori {
namespace {

// A fade is followed by scaling the gains. Nothing grows from silence that way, nor would it end on its exact value.
bool can_cruise(const Slot& slot, Frame until) {
  return slot.cruising && (slot.settled || (slot.level > 1e-12F && until < slot.corner));
}

// Each frame moves by the speed at its middle.
Sweep gliding(std::uint64_t step, std::int64_t glide) {
  return {.step = step + static_cast<std::uint64_t>(glide / 2), .glide = glide};
}

// Null unless the next block can be mixed straight from the clip.
inline const std::byte* samples_in_place(const Slot& slot) {
  const Frame place = slot.voice->head.place;
  if (slot.frame_bytes == 0 || !slot.window.holds(place, kBlockFrames + 1)) return nullptr;
  return slot.window.read(place, kBlockFrames, slot.frame_bytes);
}

RowView view_of(const Slot& slot, const std::byte* in_place, const Row* rows, int channel) {
  return in_place != nullptr ? RowView{in_place + channel * sizeof(std::int16_t), slot.form} : RowView{&rows[channel]};
}

}  // namespace

void Slots::begin_block(Frame start) {
  block_start_ = start;
  first_onset_ = kNever;
}

Sweep Slots::sweep_to(const Playback& voice, Frame until) const {
  if (!is_gliding(voice)) return {.step = voice.step};
  return gliding(voice.step, static_cast<std::int64_t>(step_at(voice, until) - voice.step) / (until - voice.at));
}

inline void Slots::filter(Slot& slot, int first, int frames, Row* rows) {
  const std::array<float, 2> octaves =
      slot.retuning ? slot.octaves_at(block_start_ + first + frames) : std::array<float, 2>{};
  for (int pass = 0; pass < 2; ++pass) {
    ToneFilter& tone = slot.tones[pass];
    if (slot.retuning ? !tone.is_needed(octaves[pass]) : (slot.filters >> pass & 1) == 0) continue;
    const bool retuned = slot.retuning && !tone.is_at(octaves[pass]);
    if (retuned) tone.retune(octaves[pass], rows->data() + first, slot.channels);
    for (int c = 0; c < slot.channels; ++c) {
      if (frames == kBlockFrames) {
        batch_.filter(pass, tone.job(c, rows[c].data(), retuned));
      } else {
        filter_part(tone.job(c, rows[c].data() + first, retuned), frames);
      }
    }
  }
}

// kCruising is for a whole block of a cruising slot, where most of this folds away.
template <bool kCruising>
inline void Slots::render(Slot& slot, Frame until) {
  Playback& voice = *slot.voice;
  const int first = kCruising ? 0 : static_cast<int>(voice.at - block_start_);
  const int frames = kCruising ? kBlockFrames : static_cast<int>(until - voice.at);
  const Sweep sweep = kCruising ? gliding(voice.step, slot.glide) : sweep_to(voice, until);
  Row* const rows = batch_.take_rows(slot.channels);

  WantedGains wanted;
  const bool rewired = !kCruising && !slot.settled;
  if (rewired) rewire(slot, until, wanted);
  float growth = 1;
  if (kCruising && !slot.settled) {
    const float level = router_.level(voice, until);
    growth = level / std::exchange(slot.level, level);
  }
  const float left = blend_left(voice.at, until, slot.blend_end);
  const std::byte* const in_place = kCruising ? samples_in_place(slot) : nullptr;
  if (in_place == nullptr) {
    if constexpr (kCruising) {
      reader_.read_block(voice, voice.head, sweep, *slot.table, slot.window, rows);
    } else {
      read_heads(slot, sweep, until, rows);
    }
    filter(slot, first, frames, rows);
  }

  for (int w = 0; w < slot.wire_count; ++w) {
    Slot::Blended& wire = slot.wires[w];
    const ChannelGains now = wire.gains;
    ChannelGains to = rewired ? wanted[w] : now;
    for (int o = 0; kCruising && o < kMaxChannels; ++o) to[o] *= growth;
    ChannelGains offsets = wire.offsets;
    ChannelGains gains;
    ChannelGains slopes;
    for (int o = 0; o < kMaxChannels; ++o) {
      const float from = now[o] + offsets[o];
      offsets[o] *= left;
      slopes[o] = (to[o] + offsets[o] - from) * (1 / static_cast<float>(frames));
      // The kernel counts from the start of the block.
      gains[o] = kCruising ? from : from - slopes[o] * static_cast<float>(first);
    }
    wire.gains = to;
    wire.offsets = offsets;
    batch_.route(view_of(slot, in_place, rows, wire.channel), *wire.sink, gains, slopes);
  }
  if constexpr (kCruising) {
    voice.step += static_cast<std::uint64_t>(slot.glide * kBlockFrames);
  } else if (is_gliding(voice)) {
    voice.step = step_at(voice, until);
  }
  voice.advance_to(until, sweep);
}

void Slots::advance_now(Playback& voice, Frame until) {
  if (voice.slot != kNoIndex) return render<false>(slots_[voice.slot], until);
  if (voice.running) voice.advance_to(until, sweep_to(voice, until));
  voice.at = until;
}

void Slots::end_block() {
  const Frame end = block_start_ + kBlockFrames;
  for (Slot* slot : used_) {
    Playback& voice = *slot->voice;
    const bool whole = voice.at == block_start_;
    if (whole && slot->steady) [[likely]] {
      const Sweep sweep{.step = voice.step};
      Row* const rows = batch_.take_rows(slot->channels);
      const std::byte* const in_place = samples_in_place(*slot);
      if (in_place != nullptr) {
        // The window is filled by mixing, so this voice is no longer fresh.
        voice.head.place += kBlockFrames;
        voice.at = end;
      } else {
        reader_.read_block(voice, voice.head, sweep, *slot->table, slot->window, rows);
        voice.advance_to(end, sweep);
      }
      for (const Wire& wire : slot->live_wires())
        batch_.route(view_of(*slot, in_place, rows, wire.channel), *wire.sink, wire.gains);
    } else if (whole && can_cruise(*slot, end)) {
      render<true>(*slot, end);
    } else {
      advance_now(voice, end);
    }
  }
  batch_.flush();
}

// Fills the rows with the sum of the voice's playheads, and with zeroes outside the frames being rendered.
void Slots::read_heads(Slot& slot, const Sweep& sweep, Frame until, Row* rows) {
  const Playback& voice = *slot.voice;
  const auto first = static_cast<int>(voice.at - block_start_);
  const auto frames = static_cast<int>(until - voice.at);
  if (slot.one_head && frames == kBlockFrames) {
    return reader_.read_block(voice, voice.head, sweep, *slot.table, slot.window, rows);
  }
  if (slot.one_head) return reader_.read_part(voice, voice.head, sweep, *slot.table, first, frames, rows);

  std::fill_n(rows, slot.channels, Row{});
  const auto add = [&](const Playhead& head, const Ramp& fade) {
    if (fade.target == 0 && fade.end <= voice.at) return;
    Block part;
    reader_.read_part(voice, head, sweep, *slot.table, first, frames, part.data());
    Row gains{};
    for (int i = 0; i < frames; ++i) gains[first + i] = fade.at(voice.at + i);
    add_scaled(part.data(), gains, rows, slot.channels);
  };
  add(voice.head, slot.head_fade);
  for (Slot::Tail& tail : slot.tails) {
    add(tail.head, tail.fade);
    tail.head.advance(sweep, frames);
  }
}

}  // namespace sori

// Turns slots into sound. A steady voice takes the short loop in end_block; any other goes through render.

#include <algorithm>
#include <cmath>

#include "dsp/mix.hpp"
#include "mixer/slots.hpp"

namespace sori {

void Slots::begin_block(Frame start) {
  block_start_ = start;
  first_onset_ = kNever;
}

void Slots::end_block() {
  const Frame end = block_start_ + kBlockFrames;
  for (Slot* slot : used_) {
    Playback& voice = *slot->voice;
    if (slot->steady && voice.at == block_start_) [[likely]] {
      const Sweep sweep{.step = voice.step};
      Row* const rows = batch_.take_rows(slot->channels);
      reader_.read_block(voice, voice.head, sweep, *slot->table, slot->window, rows);
      for (const Wire& wire : slot->live_wires()) batch_.route(rows[wire.channel], *wire.sink, wire.gains);
      voice.advance_to(end, sweep);
    } else {
      render(*slot, end);
    }
  }
  batch_.flush();
}

Sweep Slots::sweep_to(const Playback& voice, Frame until) const {
  if (!is_gliding(voice)) return {.step = voice.step};
  const std::int64_t glide = static_cast<std::int64_t>(step_at(voice, until) - voice.step) / (until - voice.at);
  // Each frame moves by the speed at its middle.
  return {.step = voice.step + static_cast<std::uint64_t>(glide / 2), .glide = glide};
}

void Slots::advance_now(Playback& voice, Frame until) {
  if (voice.slot != kNoIndex) return render(slots_[voice.slot], until);
  if (voice.running) voice.advance_to(until, sweep_to(voice, until));
  voice.at = until;
}

void Slots::render(Slot& slot, Frame until) {
  Playback& voice = *slot.voice;
  const Frame now = voice.at;
  const Sweep sweep = sweep_to(voice, until);
  Row* const rows = batch_.take_rows(slot.channels);
  read_heads(slot, sweep, until, rows);
  filter(slot, until, rows);

  WantedGains wanted;
  if (!slot.settled) rewire(slot, until, wanted);
  const float left = blend_left(now, until, slot.blend_end);
  const float per_frame = 1 / static_cast<float>(until - now);
  const auto first = static_cast<float>(now - block_start_);
  for (int w = 0; w < slot.wire_count; ++w) {
    Slot::Blended& wire = slot.wires[w];
    const ChannelGains to = slot.settled ? wire.gains : wanted[w];
    ChannelGains gains;
    ChannelGains slopes;
    for (int o = 0; o < kMaxChannels; ++o) {
      const float from = wire.gains[o] + wire.offsets[o];
      wire.offsets[o] *= left;
      slopes[o] = (to[o] + wire.offsets[o] - from) * per_frame;
      // The kernel counts from the start of the block.
      gains[o] = from - slopes[o] * first;
    }
    wire.gains = to;
    batch_.route(rows[wire.channel], *wire.sink, gains, slopes);
  }
  if (is_gliding(voice)) voice.step = step_at(voice, until);
  voice.advance_to(until, sweep);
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

void Slots::filter(Slot& slot, Frame until, Row* rows) {
  const auto frames = static_cast<int>(until - slot.voice->at);
  const std::array<float, 2> octaves = slot.octaves_at(until);
  for (int pass = 0; pass < 2; ++pass) {
    Tone& tone = slot.tones[pass];
    if (!tone.is_needed(octaves[pass])) continue;
    const bool prime = tone.needs_priming();
    FilterJob job = tone.retune(octaves[pass]);
    for (int c = 0; c < slot.channels; ++c) {
      job.samples = rows[c].data() + (slot.voice->at - block_start_);
      job.state = &tone.state(c);
      if (prime) job.state->s2 = job.samples[0];
      frames == kBlockFrames ? batch_.filter(pass, job) : filter_part(job, frames);
    }
  }
}

}  // namespace sori

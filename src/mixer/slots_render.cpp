// Turns slots into sound. A steady voice takes the short loop in end_block; any other goes through render.

#include <algorithm>
#include <cmath>

#include "mixer/slots.hpp"

namespace sori {

void Slots::begin_block(Frame start, Block& out) {
  block_start_ = start;
  std::fill_n(out.begin(), speakers_.outputs(), Row{});
  batch_.begin(out.data(), speakers_.outputs());
}

void Slots::end_block() {
  const Frame end = block_start_ + kBlockFrames;
  for (Slot* slot : used_) {
    Playback& voice = *slot->voice;
    if (slot->steady && voice.at == block_start_) [[likely]] {
      const Sweep sweep{.step = voice.step};
      reader_.read_block(voice, voice.head, sweep, *slot->table, slot->window, batch_.rows(slot->channels));
      batch_.add(slot->channels, slot->gains.data(), nullptr);
      voice.advance_to(end, sweep);
    } else {
      render(*slot, end);
    }
  }
  batch_.flush();
}

void Slots::advance(Playback& voice, Frame until) {
  if (voice.at == until) return;
  if (voice.slot != kNoIndex) return render(slots_[voice.slot], until);
  if (voice.running) voice.advance_to(until, voice.sweep_to(until, rate_));
  voice.at = until;
}

void Slots::render(Slot& slot, Frame until) {
  Playback& voice = *slot.voice;
  const Frame now = voice.at;
  const auto frames = static_cast<float>(until - now);
  const float blend_left = slot.blend_end > until
                               ? static_cast<float>(slot.blend_end - until) / static_cast<float>(slot.blend_end - now)
                               : 0;

  Slot::Matrix wanted;
  Slot::Matrix gains;
  Slot::Matrix slopes;
  route(slot, until, wanted);
  for (int c = 0; c < slot.channels; ++c) {
    for (int o = 0; o < kMaxChannels; ++o) {
      const float from = slot.gains[c][o] + slot.offsets[c][o];
      slot.gains[c][o] = wanted[c][o];
      slot.offsets[c][o] *= blend_left;
      slopes[c][o] = (wanted[c][o] + slot.offsets[c][o] - from) / frames;
      // The kernel counts from the start of the block.
      gains[c][o] = from - slopes[c][o] * static_cast<float>(now - block_start_);
    }
  }

  const Sweep sweep = voice.sweep_to(until, rate_);
  if (slot.head_fade.target > 0 || slot.head_fade.end > now) {
    render_head(slot, voice.head, slot.head_fade, sweep, until, gains, slopes);
  }
  for (Slot::Tail& tail : slot.tails) {
    if (tail.fade.end <= now) continue;
    render_head(slot, tail.head, tail.fade, sweep, until, gains, slopes);
    tail.head.advance(sweep, static_cast<int>(until - now));
  }
  voice.advance_to(until, sweep);
}

void Slots::render_head(Slot& slot, const Playhead& head, const Ramp& fade, const Sweep& sweep, Frame until,
                        const Slot::Matrix& gains, const Slot::Matrix& slopes) {
  const Playback& voice = *slot.voice;
  const auto first = static_cast<int>(voice.at - block_start_);
  const auto frames = static_cast<int>(until - voice.at);
  Row* const rows = batch_.rows(slot.channels);
  if (frames == kBlockFrames && sweep.glide == 0 && &head == &voice.head) {
    reader_.read_block(voice, head, sweep, *slot.table, slot.window, rows);
  } else {
    reader_.read_part(voice, head, sweep, first, frames, rows);
  }
  if (fade.end > voice.at) {
    const float slope = (fade.at(until) - fade.at(voice.at)) / static_cast<float>(frames);
    for (int c = 0; c < slot.channels; ++c) {
      scale(rows[c].data(), kBlockFrames, fade.at(voice.at) - slope * static_cast<float>(first), slope, HUGE_VALF);
    }
  }
  batch_.add(slot.channels, gains.data(), slopes.data());
}

}  // namespace sori

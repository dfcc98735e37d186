#include "mixer/gain_board.hpp"

#include <algorithm>

#include "mixer/voices/voices.hpp"

namespace sori {

GainBoard::GainBoard(const Voices& voices) : voices_(voices) { entries_.reserve(voices.slots_.capacity()); }

std::vector<GainBoard::Entry> GainBoard::read() {
  std::vector<Entry> copy;
  copy.reserve(voices_.slots_.capacity());
  mutex_.lock();
  copy.assign(entries_.begin(), entries_.end());
  mutex_.unlock();
  return copy;
}

void GainBoard::post(Frame now) {
  if (!mutex_.try_lock()) return;
  entries_.clear();
  for (const Slot* slot : voices_.slots_.used()) {
    if (!slot->heard) continue;
    const Playback& voice = *slot->voice;
    float gain = voice.gain_at(voices_.groups_, now) * slot->hearing.gain * occluded_gain(slot->occlusion.at(now));
    voices_.groups_.for_each_bus(voice.family.bus,
                                 [&](const Group& bus) { gain = std::min(gain * bus.bus_gain_at(now), kMaxVolume); });
    entries_.push_back({voices_.voices_[voice.lead_index()].handle, gain});
  }
  mutex_.unlock();
}

}  // namespace sori

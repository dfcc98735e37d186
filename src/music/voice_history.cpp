#include "music/voice_history.hpp"

#include <algorithm>
#include <cmath>

namespace sori {

VoiceHistory::VoiceHistory(std::size_t max_voices) : latest_(max_voices), ring_(kRingSize) {}

std::optional<Whereabouts> VoiceHistory::find(Voice voice, double engine_frame) const {
  if (!voice || voice.index >= latest_.size()) return std::nullopt;
  Whereabouts found{latest_[voice.index].load()};
  if (found.segment.generation != voice.generation) return std::nullopt;
  double limit = HUGE_VAL;
  while (static_cast<double>(found.segment.frame) > engine_frame && found.segment.has_previous) {
    const Segment older = ring_[found.segment.previous % kRingSize].load();
    if (written_.load(std::memory_order_relaxed) - found.segment.previous > kRingSize) break;
    // A glide is a chain of straight pieces, each of which may overshoot the start of the next by a hair.
    limit = found.segment.jumped ? HUGE_VAL : found.segment.place;
    found.until = found.segment.frame;
    found.segment = older;
  }
  found.place = std::min(found.segment.place_at(engine_frame), limit);
  return found;
}

}  // namespace sori

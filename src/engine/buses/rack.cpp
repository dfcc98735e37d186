#include "engine/buses/rack.hpp"

#include <utility>

#include "engine/output/song_clock.hpp"
#include "mixer/tape.hpp"

namespace sori {

// When a song has gone its tempo stands, so that the echoes of its last notes keep their pace.
float BlockTempo::bpm_at(Frame start) {
  if (std::exchange(start_, start) != start) bpm_ = static_cast<float>(clock_.bpm_on(start, ended_).value_or(bpm_));
  return tape_ != nullptr ? tape_->tempo(start, bpm_) : bpm_;
}

bool Rack::process(Block& block, int channels, Frame start, bool sounding) {
  if (!chain.wants(sounding)) return sounding;
  return chain.process(block, {channels, start, tempo_.bpm_at(start)}, sounding);
}

void Rack::observe(const Block* block, int channels, Frame start) {
  side.keep(block, channels, start);
  arrivals_.drain([this](Probe* probe, std::uint64_t) { probe->next = std::exchange(probes_, probe); });
  for (Probe** place = &probes_; *place != nullptr;) {
    Probe& probe = **place;
    if (probe.is_closed()) {
      *place = probe.next;
      probe.released = true;
    } else {
      probe.offer(block, channels, start);
      place = &probe.next;
    }
  }
}

}  // namespace sori

#include "device/playout.hpp"

namespace sori {

Playout::Playout(MixSource& source, HostClock& clock, int rate, int first_channels)
    : channels(first_channels), source_(source), clock_(clock), rate_(rate), heard_(rate, clock.now()) {
  wait_for_device();
}

// Wireless outputs, and sound servers that were idle, can take two seconds to start.
void Playout::wait_for_device() { claimed_until = after(clock_.now(), Seconds(2.5)); }

// Nothing is heard before it is mixed, so a negative offset cannot be part of the map from time to frames.
void Playout::set_offset(Seconds offset) {
  delay = std::max(offset, Seconds(0));
  heard_.set_anticipation(std::max(-offset, Seconds(0)));
}

Playout::Turn::Turn(Playout& playout, std::uint64_t puller)
    : playout_(playout), puller_(puller), taken_(!playout.taken_.exchange(true, std::memory_order_acquire)) {}

Playout::Turn::~Turn() {
  if (taken_) playout_.taken_.store(false, std::memory_order_release);
}

void Playout::Turn::pull(std::span<float> out, int channel_count) {
  playout_.source_.pull(out, channel_count);
  playout_.frame_ += static_cast<Frame>(out.size()) / channel_count;
  playout_.last_puller_ = puller_;
}

}  // namespace sori

#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "device/playout.hpp"

namespace sori {

/// Pulls the mix in real time, and throws it away, whenever no device has a claim on it. It takes up the heard clock
/// where a device left off, so time runs on smoothly. It has a worker of its own because opening a device can block.
class SilentOutput {
 public:
  explicit SilentOutput(Playout& playout);

  /// Starts at once, without waiting for a claim to run out.
  void take_over();
  /// Makes it look at the claim and the suspension again.
  void wake() { worker_->wake(); }

 private:
  HostTime tick();

  Playout& playout_;
  std::uint64_t puller_;
  std::vector<float> discarded_;
  Frame anchor_frame_ = 0;
  HostTime anchor_time_;
  std::unique_ptr<Repeater> worker_;
};

}  // namespace sori

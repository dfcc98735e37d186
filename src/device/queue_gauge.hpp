#pragma once

#include <optional>

#include "sori/units.hpp"

namespace sori {

/// Mends PulseAudio's position after an underrun. It takes the gap for a drift of the device's clock, and can then be
/// off by 20 ms for ten seconds. The server refills its buffer to the same level all the while, so for that long the
/// position is held to the level that was usual before.
class QueueGauge {
 public:
  /// How much audio is ahead of a callback of this `length`, given what the position says.
  Seconds queued(Seconds reported, Seconds length);

 private:
  std::optional<Seconds> usual_level_;
  Seconds learnt_for_{0};
  Seconds doubt_left_{0};
  Seconds correction_{0};
};

}  // namespace sori

#pragma once

#include <array>

#include "sori/spatial.hpp"
#include "sori/units.hpp"

namespace sori {

/// Places a source among the loudspeakers of one layout, at constant power.
class Panner {
 public:
  explicit Panner(int channels = 2);

  /// Each channel's share of the power. They add up to 1. `direction` is as in Hearing.
  std::array<float, kMaxChannels> powers(Vec3 direction) const;

 private:
  struct Speaker {
    int channel;
    float right;
    float ahead;
  };

  int channels_;
  // Clockwise. It is empty for a layout with nothing behind the listener.
  std::array<Speaker, kMaxChannels> ring_{};
  int ring_size_ = 0;
};

}  // namespace sori

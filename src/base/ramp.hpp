#pragma once

#include "base/block.hpp"

namespace sori {

/// A value on a straight line to its target. It comes from the frame number, not from a running sum, so a long fade
/// lands exactly and nothing has to be done while nobody looks.
struct Ramp {
  constexpr Ramp() = default;
  constexpr explicit Ramp(float value) : target(value) {}

  float at(Frame frame) const { return frame >= end ? target : target + slope * static_cast<float>(end - frame); }

  /// The highest that it will be from `now` on.
  float most(Frame now) const { return slope > 0 ? at(now) : target; }

  /// Heads from wherever it is at `now` to `value`. A length of 0 jumps.
  void go(Frame now, float value, Frame length) {
    slope = length == 0 ? 0 : (at(now) - value) / static_cast<float>(length);
    end = now + length;
    target = value;
  }

  /// The earlier of `next` and this ramp's end, if that is still to come.
  Frame corner(Frame now, Frame next) const { return end > now && end < next ? end : next; }

  Frame end = 0;
  float target = 1;
  /// How far above the target it is, per frame before the end.
  float slope = 0;
};

/// For an offset that runs down to zero at `end`: the share of what it is at `now` that is left at `until`.
inline float blend_left(Frame now, Frame until, Frame end) {
  return end > until ? static_cast<float>(end - until) / static_cast<float>(end - now) : 0;
}

}  // namespace sori

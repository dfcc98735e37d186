#pragma once

#include "base/curve.hpp"
#include "sori/units.hpp"

namespace sori {

/// A parameter on a straight line to its value. Unlike a Ramp it is in doubles, since a parameter may be a large count.
class ParameterGlide {
 public:
  /// Heads from wherever it is at `now` to `value`. A length of 0 jumps.
  void go(Frame now, double value, Frame length) {
    from_ = at(now);
    to_ = value;
    start_ = now;
    end_ = from_ != to_ ? now + length : now;
  }

  double at(Frame frame) const;
  bool rests(Frame now) const { return now >= end_; }
  bool rests_at(double value, Frame now) const { return rests(now) && to_ == value; }

  /// The frame up to which the curve's output can be taken for a straight line from `now`, or kNever if it stays. A
  /// long glide is also cut into pieces of at least `piece` frames, for products of curves, blends and filters are not
  /// straight.
  Frame corner(const Curve& curve, Frame now, Frame piece) const;

 private:
  Frame start_ = 0;
  Frame end_ = 0;
  double from_ = 0;
  double to_ = 0;
};

}  // namespace sori

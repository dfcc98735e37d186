#pragma once

#include <vector>

#include "bank/design/design.hpp"
#include "sori/units.hpp"

namespace sori {

/// A parameter's value over time. Changes may be asked for ahead of their frames, and in any order.
class ParameterTrack {
 public:
  /// From frame `at`, heads for `value` in a straight line. What is over by `now` may be forgotten.
  void set(Frame now, Frame at, double value, Frame fade);
  /// Forgets the changes after `frame`.
  void cut_after(Frame frame);

  double at(Frame frame) const { return value(frame, frame); }
  /// The same, without the changes that start on that frame.
  double before(Frame frame) const { return value(frame, frame - 1); }
  bool is_level_from(Frame frame) const { return steps_.empty() || steps_.back().end <= frame; }
  double last() const { return steps_.empty() ? 0 : steps_.back().to; }

  /// Adds the frames after `from` between which the curve's output can be taken for a straight line. A long glide is
  /// also cut into pieces of at least `piece` frames, for products of curves, blends and filters are not straight.
  void add_corners(const Curve& curve, Frame from, Frame piece, std::vector<Frame>& corners) const;

 private:
  struct Step {
    Frame start;
    Frame end;
    double from;
    double to;

    double at(Frame frame) const;
  };

  double value(Frame frame, Frame latest_start) const;

  // In order of their start.
  std::vector<Step> steps_;
};

double curve_at(const Curve& curve, double parameter);

}  // namespace sori

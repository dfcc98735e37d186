#include "mixer/design/parameter_glide.hpp"

#include <algorithm>
#include <cmath>

#include "base/block.hpp"

namespace sori {
namespace {

constexpr Frame kMostGlidePieces = 16;

}  // namespace

double ParameterGlide::at(Frame frame) const {
  if (frame >= end_) return to_;
  return std::lerp(from_, to_, static_cast<double>(frame - start_) / static_cast<double>(end_ - start_));
}

Frame ParameterGlide::corner(const Curve& curve, Frame now, Frame piece) const {
  if (rests(now)) return kNever;
  const Frame length = end_ - start_;
  const Frame pieces = std::clamp<Frame>(length / piece, 1, kMostGlidePieces);
  const Frame pieces_begun = ((now - start_ + 1) * pieces + length - 1) / length;
  const Frame end_of_piece = start_ + length * pieces_begun / pieces;

  const auto frame_of = [&](const Curve::Point& point) {
    const double share = std::clamp((point.parameter - from_) / (to_ - from_), 0.0, 1.0);
    return start_ + std::llround(share * static_cast<double>(length));
  };
  const auto next_point = [&](const auto& first, const auto& last) {
    const auto ahead = std::partition_point(first, last, [&](const auto& point) { return frame_of(point) <= now; });
    return ahead != last ? frame_of(*ahead) : end_;
  };
  const auto& points = curve.points;
  return std::min<Frame>(end_of_piece, to_ > from_ ? next_point(points.begin(), points.end())
                                                   : next_point(points.rbegin(), points.rend()));
}

}  // namespace sori

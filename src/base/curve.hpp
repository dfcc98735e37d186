#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <string>
#include <vector>

namespace sori {

inline constexpr double kMaxParameter = 1e12;
inline constexpr std::size_t kMaxCurvePoints = 256;
/// A layer's own, with those of all that it is part of. The audio thread works each one out.
inline constexpr std::size_t kMaxLayerCurves = 256;

/// Maps a parameter to a setting of a layer, by straight lines between points. It is level beyond the ends.
struct Curve {
  /// kPower is the square of a volume, which is what a blend crossfades.
  enum class Sets : std::uint8_t { kVolume, kPower, kPitch, kLowPass, kHighPass, kSend };
  struct Point {
    double parameter;
    double value;
  };

  double at(double value) const {
    const auto after = std::ranges::upper_bound(points, value, {}, &Point::parameter);
    if (after == points.begin()) return after->value;
    const Point& last = *(after - 1);
    if (after == points.end()) return last.value;
    return std::lerp(last.value, after->value, (value - last.parameter) / (after->parameter - last.parameter));
  }

  std::string parameter;
  Sets sets = Sets::kVolume;
  /// For kSend, a number in the BankTable.
  int bus = 0;
  /// At least one, in rising order of the parameter.
  std::vector<Point> points;
};

}  // namespace sori

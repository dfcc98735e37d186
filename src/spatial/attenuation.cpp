#include "spatial/attenuation.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace sori {
namespace {

float curve_gain(const std::vector<CurvePoint>& curve, float distance) {
  const auto after = std::ranges::upper_bound(curve, distance, {}, &CurvePoint::distance);
  if (after == curve.begin()) return curve.empty() ? 1 : after->gain;
  const CurvePoint& before = after[-1];
  if (after == curve.end()) return before.gain;
  return std::lerp(before.gain, after->gain, (distance - before.distance) / (after->distance - before.distance));
}

}  // namespace

float distance_gain(const Spatial& sound, float distance, float metre) {
  const float near = sound.min_distance.value_or(std::min(metre, sound.max_distance.value_or(HUGE_VALF) / 2));
  const float beyond = std::max(distance - near, 0.0F);
  float gain = 1;
  switch (sound.rolloff) {
    case Rolloff::kInverse:
      gain = near / (near + sound.rolloff_factor * beyond);
      break;
    case Rolloff::kLinear:
      return std::pow(std::max(1 - beyond / (sound.max_distance.value_or(100 * near) - near), 0.0F),
                      sound.rolloff_factor);
    case Rolloff::kExponential:
      gain = std::pow(1 + beyond / near, -sound.rolloff_factor);
      break;
    case Rolloff::kCurve:
      gain = curve_gain(sound.curve, distance);
      break;
  }
  if (!sound.max_distance) return gain;
  return gain * std::clamp(10 * (*sound.max_distance - distance) / (*sound.max_distance - near), 0.0F, 1.0F);
}

float cone_gain(const Spatial& sound, float cosine) {
  const float angle = std::acos(std::clamp(cosine, -1.0F, 1.0F)) * (360 / std::numbers::pi_v<float>);
  if (angle <= std::min(sound.cone_inner, sound.cone_outer)) return 1;
  if (angle >= sound.cone_outer) return sound.cone_gain;
  return std::lerp(1.0F, sound.cone_gain, (angle - sound.cone_inner) / (sound.cone_outer - sound.cone_inner));
}

}  // namespace sori

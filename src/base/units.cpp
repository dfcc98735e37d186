#include "sori/units.hpp"

#include <algorithm>
#include <cmath>

namespace sori {

float db_to_gain(float decibels) { return std::pow(10.0F, decibels / 20); }

float gain_to_db(float gain) { return 20 * std::log10(std::abs(gain)); }

// A cube is close to a straight line in decibels over the useful range, and unlike one it reaches silence.
float slider_to_gain(float position) {
  const float clamped = position > 0 ? std::min(position, 1.0F) : 0;
  return clamped * clamped * clamped;
}

float gain_to_slider(float gain) { return gain > 0 ? std::cbrt(std::min(gain, 1.0F)) : 0; }

}  // namespace sori

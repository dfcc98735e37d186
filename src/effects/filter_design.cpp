#include "effects/filter_design.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace sori::fx {
namespace {

double warp(double frequency) { return std::tan(std::numbers::pi * std::min(frequency, 0.49)); }

// The square root of a gain.
double half_gain(double gain_db) { return std::exp(gain_db * std::numbers::ln10 / 40); }

// The analogue response is input + (band * s + low) / (s² + s / q + 1), and `g` is its warped frequency.
SectionShape shape_of(double g, double q, double input, double band, double low) {
  const double a1 = 1 / (1 + g * (g + 1 / q));
  const double a2 = g * a1;
  const double a3 = g * a2;
  return {.band_loss = static_cast<float>(2 * (1 - a1)),
          .coupling = static_cast<float>(2 * a2),
          .low_gain = static_cast<float>(2 * a3),
          .of_input = static_cast<float>(input + band * a2 + low * a3),
          .of_band = static_cast<float>(band * a1 + low * a2),
          .of_low = static_cast<float>(low * (1 - a3) - band * a2)};
}

}  // namespace

SectionShape low_pass_shape(double frequency, double q) { return shape_of(warp(frequency), q, 0, 0, 1); }

SectionShape high_pass_shape(double frequency, double q) { return shape_of(warp(frequency), q, 1, -1 / q, -1); }

SectionShape band_pass_shape(double frequency, double q) { return shape_of(warp(frequency), q, 0, 1 / q, 0); }

SectionShape bell_shape(double frequency, double q, double gain_db) {
  const double a = half_gain(gain_db);
  return shape_of(warp(frequency), q * a, 1, (a * a - 1) / (q * a), 0);
}

SectionShape low_shelf_shape(double frequency, double gain_db) {
  const double a = half_gain(gain_db);
  return shape_of(warp(frequency) / std::sqrt(a), kButterworthQ, 1, (a - 1) / kButterworthQ, a * a - 1);
}

SectionShape high_shelf_shape(double frequency, double gain_db) {
  const double a = half_gain(gain_db);
  return shape_of(warp(frequency) * std::sqrt(a), kButterworthQ, a * a, (1 - a) * a / kButterworthQ, 1 - a * a);
}

SectionShape mixed_shape(SectionShape shape, float mix) {
  shape.of_input = shape.of_input * mix + (1 - mix);
  shape.of_band *= mix;
  shape.of_low *= mix;
  return shape;
}

}  // namespace sori::fx

#pragma once

#include "dsp/filter_sections.hpp"

// Second-order responses by the bilinear transform, exact at their frequency. That is given as a share of the rate,
// and is kept just under a half.
namespace sori::fx {

inline constexpr float kButterworthQ = 0.70710678F;
inline constexpr float kLowestHz = 10;
inline constexpr float kHighestHz = 24'000;

SectionShape low_pass_shape(double frequency, double q);
SectionShape high_pass_shape(double frequency, double q);
/// Its peak is at 0 dB.
SectionShape band_pass_shape(double frequency, double q);
SectionShape bell_shape(double frequency, double q, double gain_db);
/// A shelf has half of its gain in decibels at its frequency.
SectionShape low_shelf_shape(double frequency, double gain_db);
SectionShape high_shelf_shape(double frequency, double gain_db);

/// The shape that gives `mix` of this one's output, and the rest of its input.
SectionShape mixed_shape(SectionShape shape, float mix);

}  // namespace sori::fx

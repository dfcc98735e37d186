#pragma once

#include <cmath>

#include "sori/spatial.hpp"

namespace sori {

/// `metre` is one metre in the game's units.
float distance_gain(const Spatial& sound, float distance, float metre);

/// `cosine` is that of the angle between where the source faces and where the listener is.
float cone_gain(const Spatial& sound, float cosine);

/// Full occlusion is 15 dB down, and dulled to 600 Hz.
inline float occluded_gain(float amount) { return amount == 0 ? 1 : std::exp2(-2.49F * amount); }
inline constexpr float kOccludedOctave = 9.229F;

}  // namespace sori

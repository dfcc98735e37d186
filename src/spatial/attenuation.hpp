#pragma once

#include "sori/spatial.hpp"

namespace sori {

/// `metre` is one metre in the game's units.
float distance_gain(const Spatial& sound, float distance, float metre);

/// `cosine` is that of the angle between where the source faces and where the listener is.
float cone_gain(const Spatial& sound, float cosine);

}  // namespace sori

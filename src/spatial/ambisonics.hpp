#pragma once

#include <array>

namespace sori {

/// With HRTF, voices are mixed into a third-order ambisonic field, which is decoded for the ears once.
inline constexpr int kFieldChannels = 16;
using FieldGains = std::array<float, kFieldChannels>;

/// The gains that put a source in a direction from the head: a unit vector with +x right, +y up and -z ahead.
/// `focus` runs from 1, a point, to 0, from all around, at about the same loudness.
FieldGains encode_direction(float x, float y, float z, float focus);

}  // namespace sori

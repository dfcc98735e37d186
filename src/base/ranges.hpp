#pragma once

// Limits that hold alike for a call and for a file.
namespace sori {

inline constexpr double kMaxSendLevel = 1000;
inline constexpr double kMaxFilterHz = 1e6;
inline constexpr double kMaxRolloffFactor = 100;
/// Of a cone, or of a point of a distance curve.
inline constexpr double kMaxSpatialGain = 1000;
inline constexpr double kMaxDoppler = 100;
inline constexpr double kMaxAirAbsorption = 1000;
inline constexpr double kMaxUnitsPerMetre = 1e6;
inline constexpr double kMaxSpeedOfSound = 1e6;

}  // namespace sori

#pragma once

// Limits that hold alike for a call and for a file.
namespace sori {

inline constexpr double kMaxSendLevel = 1000;
inline constexpr double kMaxFilterHz = 1e6;

}  // namespace sori

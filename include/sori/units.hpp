#pragma once

#include <chrono>
#include <cstdint>
#include <limits>

#include "sori/export.h"

namespace sori {

/// Any std::chrono duration converts to this: `200ms`, `1.5s`.
using Seconds = std::chrono::duration<double>;

/// A moment on the machine's steady clock, such as the time of a key press.
using HostTime = std::chrono::steady_clock::time_point;

/// A count of sample frames: of a clip at its own rate, or of the engine's output since the engine was made.
using Frame = std::int64_t;

/// As the frame of a command: as soon as possible.
inline constexpr Frame kNow = std::numeric_limits<Frame>::min();

/// The shortest ramp. A change that asks for less takes this long, so that it cannot click.
inline constexpr Seconds kDeclick{0.005};

inline constexpr int kMaxChannels = 8;

SORI_API float db_to_gain(float decibels);

/// Silence gives minus infinity.
SORI_API float gain_to_db(float gain);

/// The gain for a volume slider at `position` (0 to 1), such that equal moves sound about equal: 0 is silence, the
/// middle is -18 dB and 1 is full level.
SORI_API float slider_to_gain(float position);

/// The inverse of slider_to_gain.
SORI_API float gain_to_slider(float gain);

}  // namespace sori

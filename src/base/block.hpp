#pragma once

#include <array>
#include <cmath>
#include <limits>

#include "sori/units.hpp"

namespace sori {

/// The engine always mixes this many frames at a time, whatever its output asks for.
inline constexpr int kBlockFrames = 128;

/// A frame that never comes, with room to add to it.
inline constexpr Frame kNever = std::numeric_limits<Frame>::max() / 4;

/// The first multiple of kBlockFrames at or after `frame`, which is not negative.
constexpr Frame round_up_to_block(Frame frame) { return (frame + kBlockFrames - 1) / kBlockFrames * kBlockFrames; }

/// The length of the shortest ramp. The margin keeps a rounding error from adding a frame.
inline Frame declick_frames(int rate) { return static_cast<Frame>(std::ceil(kDeclick.count() * rate - 1e-6)); }

/// One channel of one block, aligned for the widest vectors.
struct alignas(64) Row : std::array<float, kBlockFrames> {};

/// One block, a row per channel.
using Block = std::array<Row, kMaxChannels>;

}  // namespace sori

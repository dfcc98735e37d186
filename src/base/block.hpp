#pragma once

#include <array>
#include <limits>

#include "sori/units.hpp"

namespace sori {

/// The engine always mixes this many frames at a time, whatever its output asks for.
inline constexpr int kBlockFrames = 128;

/// A frame that never comes, with room to add to it.
inline constexpr Frame kNever = std::numeric_limits<Frame>::max() / 4;

/// One channel of one block, aligned for the widest vectors.
struct alignas(64) Row : std::array<float, kBlockFrames> {};

/// One block, a row per channel.
using Block = std::array<Row, kMaxChannels>;

}  // namespace sori

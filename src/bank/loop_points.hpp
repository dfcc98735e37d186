#pragma once

#include <optional>

#include "bank/table.hpp"

namespace sori {

/// The loop points of `keys` as frames of the clip. An end that they leave out is that of `otherwise`, or the clip's.
Result<LoopRegion> loop_region(const PlayKeys& keys, const AudioInfo& clip, std::optional<LoopRegion> otherwise);

}  // namespace sori

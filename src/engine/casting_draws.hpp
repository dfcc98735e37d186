#pragma once

#include "engine/casting.hpp"
#include "engine/opening.hpp"

// A sound's own random ranges. What a play gives replaces them, or for volume and pitch multiplies them.
namespace sori {

void draw_opening(Casting& casting, const PlayOptions& options, Opening& opening);

/// The options with the design's `draws` added.
PlayOptions draw_options(const SoundRecord& sound, const PlayOptions& options);

}  // namespace sori

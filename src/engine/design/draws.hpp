#pragma once

#include "engine/design/layer_chooser.hpp"
#include "engine/voices/start_values.hpp"

// A sound's own random ranges. What a play gives replaces them, or for volume and pitch multiplies them.
namespace sori {

void draw_start_values(LayerChooser& chooser, const PlayOptions& options, StartValues& initial);

/// The options with the design's `draws` added.
PlayOptions draw_options(const SoundRecord& sound, const PlayOptions& options);

}  // namespace sori

#pragma once

#include <hwy/base.h>

#include "engine/design/layer_chooser.hpp"
#include "engine/voices/start_values.hpp"

// A sound's own random ranges. What a play gives replaces them, or for volume and pitch multiplies them.
namespace sori {

HWY_INLINE void draw_start_values(LayerChooser& chooser, const PlayOptions& options, StartValues& initial) {
  const Design& design = *chooser.design;
  const DesignNode& root = design.nodes.front();
  if (root.volume) initial.volume *= chooser.draw_real(*root.volume);
  if (root.pitch) initial.pitch *= chooser.draw_real(*root.pitch);
  if (root.pan && !options.pan) initial.pan = chooser.draw_real(*root.pan);
  if (root.low_pass && !options.low_pass) initial.low_pass = chooser.draw_real(*root.low_pass);
  if (root.high_pass && !options.high_pass) initial.high_pass = chooser.draw_real(*root.high_pass);
  if (root.from && !options.from) initial.from = Seconds(chooser.draw(*root.from));
  if (root.fade && !options.fade) initial.fade = Seconds(chooser.draw(*root.fade));
  if (design.overlap_gain) initial.overlap_gain = chooser.draw_real(*design.overlap_gain);
  if (design.priority && !options.priority) initial.priority = chooser.draw_whole(*design.priority);
  if (design.loop_count && !options.loop_count) initial.loop.count = chooser.draw_whole(*design.loop_count);
}

/// Sets `drawn` to the options with the design's `draws` added.
void draw_options(const SoundRecord& sound, const PlayOptions& options, PlayOptions& drawn);

}  // namespace sori

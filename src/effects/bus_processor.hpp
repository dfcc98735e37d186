#pragma once

#include <cstdint>

#include "base/block.hpp"

namespace sori {

/// What the mixer runs on a bus that has effects or a meter. The engine owns it, and it outlives the mixer's last
/// block. Only the audio thread calls it.
class BusProcessor {
 public:
  virtual ~BusProcessor() = default;

  /// Carries out a Verb::kProcess order on frame `now`, which lies in the block that is processed next. `what` and
  /// `value` mean whatever the engine that sent them and this processor agree on. A `fade` of 0 is the shortest.
  virtual void obey(std::uint32_t what, double value, Frame fade, Frame now) = 0;

  /// Runs the effects in place. If `sounding` is false, `block` holds rubbish that stands for silence. Returns whether
  /// the block holds sound; a silent bus must return false at almost no cost.
  virtual bool process(Block& block, int channels, Frame start, bool sounding) = 0;

  /// Shows it the same block after the bus's volume and mute, or null for silence. For meters and side chains. The
  /// master's block is shown after the limiter, and so a block later.
  virtual void observe(const Block* block, int channels, Frame start) = 0;
};

}  // namespace sori

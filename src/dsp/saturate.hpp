#pragma once

#include <array>

#include "base/block.hpp"
#include "dsp/sinc_table.hpp"

namespace sori::fx {

/// Puts one channel through x / sqrt(1 + x²) with little aliasing. It works at four times the rate, and there takes
/// the curve's mean between each sample and the next instead of its value at a point.
struct Saturator {
  static constexpr int kPhases = 4;
  static constexpr int kTaps = 16;
  /// The frames by which the output is late.
  static constexpr int kDelay = kTaps - 1;

  /// A block, after the end of the block before it.
  struct alignas(64) Trail : std::array<float, kTaps + kBlockFrames> {};

  /// The filter that process() takes.
  static SincTable design_filter();

  /// Where to put the next block.
  float* input() { return dry.data() + kTaps; }
  void process(const SincTable& filter, float* out);

  Trail dry{};
  std::array<Trail, kPhases> shaped{};
  float last_raised = 0;
};

}  // namespace sori::fx

#pragma once

#include <cstdint>

#include "base/block.hpp"

namespace sori {

/// A block of one channel, in a Row or where it lies in a clip.
struct RowView {
  /// kEveryOther16Bit is one side of a stereo clip. The sample after its last is read too.
  enum class Form : std::uint8_t { kFloat, k16Bit, kEveryOther16Bit };

  const void* samples = nullptr;
  Form form = Form::kFloat;
};

/// Rows of audio, and how much of each goes to each output.
struct MixInput {
  const RowView* rows = nullptr;
  int count = 0;
  /// At frame i, row r reaches output c with gains[r * stride + c] + i * slopes[r * stride + c].
  const float* gains = nullptr;
  /// Null when no gain moves.
  const float* slopes = nullptr;
  int stride = 0;
};

/// Adds the rows to `outputs` rows of `out`.
void mix(const MixInput& input, Row* out, int outputs);

/// Adds `count` rows, times a gain for each frame, to as many rows of `out`.
void add_scaled(const Row* in, const Row& gains, Row* out, int count);

/// The largest magnitude in `count` samples, a multiple of 16. It is not finite if any sample is not.
float peak_of(const float* samples, int count);

}  // namespace sori

#pragma once

#include <array>

#include "base/block.hpp"

namespace sori::fx {

/// A straight line across one block: the value on its first frame, and on the first frame of the next.
struct Slope {
  float from = 0;
  float to = 0;

  float step() const { return (to - from) / kBlockFrames; }
  float at(int frame) const { return from + step() * static_cast<float>(frame); }
  /// One minus this.
  Slope rest() const { return {1 - from, 1 - to}; }
  Slope operator*(Slope other) const { return {from * other.from, to * other.to}; }
};

/// Writes a block of a * a_gain + b * b_gain. `out` may be either of them.
void blend(const float* a, Slope a_gain, const float* b, Slope b_gain, float* out);

/// Writes a block of in * gain. `out` may be `in`.
inline void amplify(const float* in, Slope gain, float* out) { blend(in, gain, in, {}, out); }

/// The limiter and the compressor set their gain once a chunk, and go in a straight line between.
inline constexpr int kChunkFrames = 16;
inline constexpr int kChunks = kBlockFrames / kChunkFrames;

/// The largest magnitude in each chunk, over channels that lie end to end.
std::array<float, kChunks> chunk_peaks(const float* samples, int channels);

/// The gain at the start of each chunk, and at the end of the last.
using Envelope = std::array<float, kChunks + 1>;

/// Multiplies channels that lie end to end by the envelope, and keeps them within ±limit.
void apply_envelope(float* samples, int channels, const Envelope& gains, float limit);

}  // namespace sori::fx

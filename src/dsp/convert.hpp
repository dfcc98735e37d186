#pragma once

#include <cstdint>

#include "base/block.hpp"

namespace sori {

/// Splits interleaved frames into float channels that lie `stride` samples apart.
void deinterleave(const std::int16_t* in, int channels, int frames, float* out, int stride);
void deinterleave(const float* in, int channels, int frames, float* out, int stride);
/// The same, leaving the samples as they are.
void deinterleave(const std::int16_t* in, int channels, int frames, std::int16_t* out, int stride);

/// Interleaves the frames [first, first + frames) of a block.
void interleave(const Row* in, int channels, int first, int frames, float* out);

}  // namespace sori

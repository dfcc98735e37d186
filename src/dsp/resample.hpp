#pragma once

#include <cstdint>

#include "dsp/sinc_table.hpp"

namespace sori {

/// One source frame, in the fixed point (32 fraction bits) that positions and steps use.
inline constexpr std::uint64_t kOneFrame = std::uint64_t{1} << 32;

/// A step as source frames for each output frame.
inline double speed_of(std::uint64_t step) { return static_cast<double>(step) * 0x1p-32; }

/// resample() works in groups of up to this many output frames.
inline constexpr int kResampleGroup = 16;

/// A path through a source: each output frame moves on by `step`, which then grows by `glide`.
struct Sweep {
  std::uint64_t position = 0;
  std::uint64_t step = kOneFrame;
  std::int64_t glide = 0;

  std::uint64_t position_after(int frames) const {
    return position + step * frames + static_cast<std::uint64_t>(glide) * (std::int64_t{frames} * (frames - 1) / 2);
  }
};

/// Writes `frames` output frames, a multiple of kResampleGroup. The one at position p reads the table's taps from
/// source[floor(p)] on, and so stands for the source at p + table.history().
void resample(const float* source, const Sweep& sweep, const SincTable& table, float* out, int frames);
/// The same from 16-bit samples, whose full scale comes out as 1.
void resample(const std::int16_t* source, const Sweep& sweep, const SincTable& table, float* out, int frames);

}  // namespace sori

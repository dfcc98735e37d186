#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>

#include "codec/limits.hpp"
#include "sori/audio_info.hpp"

namespace sori {

/// Audio is held as 16-bit samples if it fits, and else as floats.
inline std::size_t bytes_per_frame(const AudioInfo& info) { return info.channels * (info.fits_16_bits ? 2 : 4); }

/// Silence for a sample that is not finite, and no more than kMaxSample for any other.
inline float safe_sample(float sample) {
  return std::isfinite(sample) ? std::clamp(sample, -codec::kMaxSample, codec::kMaxSample) : 0;
}

}  // namespace sori

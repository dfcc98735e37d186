#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "device/mix_source.hpp"
#include "dsp/sinc_table.hpp"
#include "effects/limiter.hpp"

namespace sori {

/// Serves a device whose rate is not the engine's: one long resampler, flat to 0.43 of the lower rate, and then a
/// limiter, because a resampler can find peaks between samples that were all under the ceiling.
class RateConverter {
 public:
  RateConverter(int engine_rate, int device_rate, int channels);

  /// Forgets what it has read ahead.
  void reset();
  void render(MixSource& source, std::span<float> out);
  /// How many engine frames have been pulled beyond the one that render() gives next.
  double read_ahead() const;

 private:
  void convert_block(MixSource& source);

  int device_rate_;
  int channels_;
  std::uint64_t step_;
  SincTable table_;
  Limiter limiter_;
  std::vector<float> pulled_;
  /// A row for each channel. `filled_` frames of each are valid, and the next block starts at `position_`.
  std::vector<std::vector<float>> rows_;
  int filled_ = 0;
  std::uint64_t position_ = 0;
  /// Null until the limiter has taken in its first block.
  const Block* ready_ = nullptr;
  int ready_frames_ = 0;
};

}  // namespace sori

#pragma once

#include <cstdint>
#include <vector>

namespace sori {

/// A Kaiser-windowed sinc, sampled at evenly spaced fractions of a frame. Each row serves a range of fractions: it
/// holds the taps for the middle of the range, and then how much they change over 2^-32 of the range.
class SincTable {
 public:
  /// Every tap count is a multiple of this, which is the widest vector.
  static constexpr int kTapMultiple = 16;

  /// `cutoff` is the -6 dB point as a share of the source rate. There are 2^phase_bits rows, at least two.
  SincTable(int taps, int phase_bits, double cutoff, double beta);

  int taps() const { return taps_; }
  int phase_bits() const { return phase_bits_; }
  /// How many of the taps lie before the frame that a position falls in.
  int history() const { return taps_ / 2 - 1; }
  const float* rows() const { return lines_.front().values; }

  /// The same rows in 16 bits, for 16-bit samples. Each run of kTapMultiple taps is followed by its slopes. No sum of
  /// products with a row's taps, or with its slopes, can overflow 32 bits.
  const std::int16_t* short_rows() const { return short_lines_.front().values; }
  /// An output is base × the first sum + (slope + per_blend × its distance from the row's middle) × the second.
  struct ShortScales {
    float base;
    float slope;
    float per_blend;
  };
  const ShortScales& short_scales() const { return short_scales_; }

 private:
  struct alignas(64) Line {
    float values[kTapMultiple];
  };
  struct alignas(64) ShortLine {
    std::int16_t values[2 * kTapMultiple];
  };

  void shorten();

  int taps_;
  int phase_bits_;
  std::vector<Line> lines_;
  std::vector<ShortLine> short_lines_;
  ShortScales short_scales_{};
};

}  // namespace sori

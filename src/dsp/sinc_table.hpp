#pragma once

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

 private:
  struct alignas(64) Line {
    float values[kTapMultiple];
  };

  int taps_;
  int phase_bits_;
  std::vector<Line> lines_;
};

}  // namespace sori

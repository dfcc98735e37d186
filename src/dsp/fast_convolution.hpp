#pragma once

#include <array>
#include <vector>

#include "base/block.hpp"

namespace sori::fx {

/// A Fourier transform that serves convolution alone, and for that is several times as fast as a general one. It takes
/// 2n real samples, as a polynomial, to its values at the n roots of x^n = i, in no useful order. A product of two such
/// spectra is that of their convolution, with whatever passes 2n samples wrapped round to the start and negated.
class ConvolutionTransform {
 public:
  /// `bins` is n: a power of two, and at least kBlockFrames.
  explicit ConvolutionTransform(int bins);

  /// Returns n real parts and then n imaginary ones, which are valid until the next call of either function.
  const float* forward(const float* samples);
  /// Undoes forward(), but for a gain of n.
  const float* inverse(const float* spectrum);

 private:
  // Each pass has its cosines and then its sines, repeated to fill a tile if they are fewer.
  std::vector<std::vector<float>> roots_;
  std::array<std::vector<Row>, 2> buffers_;
  int bins_;
};

/// Neighbouring bins of a spectrum.
struct alignas(64) BinTile {
  static constexpr int kBins = 16;
  std::array<float, kBins> real;
  std::array<float, kBins> imaginary;
};

/// Adds a[0] * b[0] + ... + a[count - 1] * b[count - 1] to `sum`, bin by bin.
void add_products(const BinTile* a, const BinTile* b, int count, BinTile& sum);

}  // namespace sori::fx

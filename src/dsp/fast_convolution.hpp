#pragma once

#include <array>
#include <vector>

#include "base/block.hpp"

namespace sori::fx {

/// Neighbouring bins of a spectrum.
struct alignas(64) BinTile {
  static constexpr int kBins = 16;
  std::array<float, kBins> real;
  std::array<float, kBins> imaginary;
};

/// A Fourier transform that serves convolution alone, and for that is several times as fast as a general one. It takes
/// 2n real samples, as a polynomial, to its values at the n roots of x^n = i, in no useful order. A product of two such
/// spectra is that of their convolution, with whatever passes 2n samples wrapped round to the start and negated.
class ConvolutionTransform {
 public:
  /// `bins` is n: a power of two, and at least kBlockFrames.
  explicit ConvolutionTransform(int bins);

  /// Of n samples and the n after them. Tile t of the spectrum goes to `out[t * stride]`.
  void forward(const float* first, const float* second, BinTile* out, int stride);
  /// The second n samples of what the spectrum stands for, times n. They are valid until the next call of either.
  const float* inverse(const BinTile* spectrum);

 private:
  float* buffer(int which) { return reinterpret_cast<float*>(buffers_[which].data()); }

  // For each pass, repeated to fill a tile if they are fewer.
  std::vector<std::vector<BinTile>> roots_;
  // Each has n real parts and then n imaginary ones.
  std::array<std::vector<Row>, 2> buffers_;
  int bins_;
};

/// Adds a[0] * b[0] + ... + a[count - 1] * b[count - 1] to `sum`, bin by bin.
void add_products(const BinTile* a, const BinTile* b, int count, BinTile& sum);

}  // namespace sori::fx

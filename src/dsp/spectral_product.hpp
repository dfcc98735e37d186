#pragma once

#include <array>

namespace sori::fx {

/// Neighbouring bins of a spectrum.
struct alignas(64) BinTile {
  static constexpr int kBins = 16;
  std::array<float, kBins> real;
  std::array<float, kBins> imaginary;
};

/// Adds a[0] * b[0] + ... + a[count - 1] * b[count - 1] to `sum`, bin by bin.
void add_products(const BinTile* a, const BinTile* b, int count, BinTile& sum);

}  // namespace sori::fx

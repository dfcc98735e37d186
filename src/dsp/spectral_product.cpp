#include "dsp/spectral_product.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "dsp/spectral_product.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace sori::fx::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, 16>;
using Vector = hn::Vec<Floats>;
constexpr int kLanes = static_cast<int>(hn::MaxLanes(Floats()));

void add_products(const BinTile* a, const BinTile* b, int count, BinTile& sum) {
  const Floats d;
  constexpr int kVectors = BinTile::kBins / kLanes;
  // Four sums, so that no multiplication waits for another.
  Vector sums[kVectors][4];
  for (int v = 0; v < kVectors; ++v) {
    sums[v][0] = hn::Load(d, sum.real.data() + v * kLanes);
    sums[v][2] = hn::Load(d, sum.imaginary.data() + v * kLanes);
    sums[v][1] = sums[v][3] = hn::Zero(d);
  }
  for (int k = 0; k < count; ++k) {
    for (int v = 0; v < kVectors; ++v) {
      const Vector a_real = hn::Load(d, a[k].real.data() + v * kLanes);
      const Vector a_imaginary = hn::Load(d, a[k].imaginary.data() + v * kLanes);
      const Vector b_real = hn::Load(d, b[k].real.data() + v * kLanes);
      const Vector b_imaginary = hn::Load(d, b[k].imaginary.data() + v * kLanes);
      sums[v][0] = hn::MulAdd(a_real, b_real, sums[v][0]);
      sums[v][1] = hn::MulAdd(a_imaginary, b_imaginary, sums[v][1]);
      sums[v][2] = hn::MulAdd(a_real, b_imaginary, sums[v][2]);
      sums[v][3] = hn::MulAdd(a_imaginary, b_real, sums[v][3]);
    }
  }
  for (int v = 0; v < kVectors; ++v) {
    hn::Store(hn::Sub(sums[v][0], sums[v][1]), d, sum.real.data() + v * kLanes);
    hn::Store(hn::Add(sums[v][2], sums[v][3]), d, sum.imaginary.data() + v * kLanes);
  }
}

}  // namespace
}  // namespace sori::fx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sori::fx {

HWY_EXPORT(add_products);

void add_products(const BinTile* a, const BinTile* b, int count, BinTile& sum) {
  HWY_DYNAMIC_DISPATCH(add_products)(a, b, count, sum);
}

}  // namespace sori::fx
#endif

#include "dsp/fast_convolution.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <type_traits>
#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "dsp/fast_convolution.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace sori::fx::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, 16>;
using Vector = hn::Vec<Floats>;
constexpr int kLanes = static_cast<int>(hn::MaxLanes(Floats()));

using Roots = std::vector<BinTile>;
using Passes = std::vector<Roots>;

// Splits each remainder modulo x^2m - w² into those modulo x^m - w and x^m + w. The remainders are interleaved, so
// every pass has the same shape and fills whole vectors.
HWY_INLINE void forward_pass(const float* reals, const float* imaginaries, const Roots& pass, int bins, float* out) {
  const Floats d;
  const BinTile* const tiles = pass.data();
  const std::size_t last_root = pass.size() - 1;
  for (int i = 0; i < bins / 2; i += kLanes) {
    const BinTile& roots = tiles[i / BinTile::kBins & last_root];
    const Vector cosine = hn::Load(d, &roots.real[i % BinTile::kBins]);
    const Vector sine = hn::Load(d, &roots.imaginary[i % BinTile::kBins]);
    const Vector low_real = hn::LoadU(d, reals + i);
    const Vector low_imaginary = hn::LoadU(d, imaginaries + i);
    const Vector high_real = hn::LoadU(d, reals + bins / 2 + i);
    const Vector high_imaginary = hn::LoadU(d, imaginaries + bins / 2 + i);
    const Vector real = hn::NegMulAdd(high_imaginary, sine, hn::Mul(high_real, cosine));
    const Vector imaginary = hn::MulAdd(high_real, sine, hn::Mul(high_imaginary, cosine));
    hn::StoreInterleaved2(hn::Add(low_real, real), hn::Sub(low_real, real), d, out + 2 * i);
    hn::StoreInterleaved2(hn::Add(low_imaginary, imaginary), hn::Sub(low_imaginary, imaginary), d, out + bins + 2 * i);
  }
}

HWY_INLINE void inverse_pass(const float* in, const Roots& pass, int bins, float* out) {
  const Floats d;
  const BinTile* const tiles = pass.data();
  const std::size_t last_root = pass.size() - 1;
  for (int i = 0; i < bins / 2; i += kLanes) {
    const BinTile& roots = tiles[i / BinTile::kBins & last_root];
    const Vector cosine = hn::Load(d, &roots.real[i % BinTile::kBins]);
    const Vector sine = hn::Load(d, &roots.imaginary[i % BinTile::kBins]);
    Vector reals[2];
    Vector imaginaries[2];
    hn::LoadInterleaved2(d, in + 2 * i, reals[0], reals[1]);
    hn::LoadInterleaved2(d, in + bins + 2 * i, imaginaries[0], imaginaries[1]);
    const Vector real = hn::Sub(reals[0], reals[1]);
    const Vector imaginary = hn::Sub(imaginaries[0], imaginaries[1]);
    hn::Store(hn::Add(reals[0], reals[1]), d, out + i);
    hn::Store(hn::Add(imaginaries[0], imaginaries[1]), d, out + bins + i);
    hn::Store(hn::MulAdd(imaginary, sine, hn::Mul(real, cosine)), d, out + bins / 2 + i);
    hn::Store(hn::NegMulAdd(real, sine, hn::Mul(imaginary, cosine)), d, out + bins + bins / 2 + i);
  }
}

HWY_INLINE void copy_tile_part(const float* from, float* to) {
  for (int i = 0; i < BinTile::kBins; i += kLanes) hn::Store(hn::Load(Floats(), from + i), Floats(), to + i);
}

// The smallest size, which the HRTF uses, gains much from having its loops unrolled.
template <class Work>
HWY_INLINE void with_size(int bins, Work work) {
  bins == kBlockFrames ? work(std::integral_constant<int, kBlockFrames>()) : work(bins);
}

void forward(const Passes& passes, int size, const float* first, const float* second, float* one, float* two,
             BinTile* out, int stride) {
  with_size(size, [=, &passes](auto bins) HWY_ATTR {
    const float* real = first;
    const float* imaginary = second;
    for (int pass = 0; 1 << pass < bins; ++pass) {
      float* const to = pass % 2 == 0 ? one : two;
      forward_pass(real, imaginary, passes[pass], bins, to);
      real = to;
      imaginary = to + bins;
    }
    for (int tile = 0; tile < bins / BinTile::kBins; ++tile) {
      copy_tile_part(real + tile * BinTile::kBins, out[tile * stride].real.data());
      copy_tile_part(imaginary + tile * BinTile::kBins, out[tile * stride].imaginary.data());
    }
  });
}

const float* inverse(const Passes& passes, int size, const BinTile* spectrum, float* latest, float* spare) {
  with_size(size, [&](auto bins) HWY_ATTR {
    for (int tile = 0; tile < bins / BinTile::kBins; ++tile) {
      copy_tile_part(spectrum[tile].real.data(), latest + tile * BinTile::kBins);
      copy_tile_part(spectrum[tile].imaginary.data(), latest + bins + tile * BinTile::kBins);
    }
    for (std::size_t pass = passes.size(); pass-- > 0; std::swap(latest, spare))
      inverse_pass(latest, passes[pass], bins, spare);
  });
  return latest + size;
}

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

HWY_EXPORT(forward);
HWY_EXPORT(inverse);
HWY_EXPORT(add_products);

ConvolutionTransform::ConvolutionTransform(int bins) : bins_(bins) {
  buffers_.fill(std::vector<Row>(2 * bins / kBlockFrames));
  std::vector<double> angles{std::numbers::pi / 4};
  while (std::ssize(angles) < bins) {
    const std::size_t count = std::max<std::size_t>(angles.size(), BinTile::kBins);
    std::vector<BinTile>& roots = roots_.emplace_back(count / BinTile::kBins);
    for (std::size_t i = 0; i < count; ++i) {
      BinTile& tile = roots[i / BinTile::kBins];
      tile.real[i % BinTile::kBins] = static_cast<float>(std::cos(angles[i % angles.size()]));
      tile.imaginary[i % BinTile::kBins] = static_cast<float>(std::sin(angles[i % angles.size()]));
    }
    std::vector<double> halves;
    for (const double angle : angles) halves.insert(halves.end(), {angle / 2, (angle + std::numbers::pi) / 2});
    angles = std::move(halves);
  }
}

void ConvolutionTransform::forward(const float* first, const float* second, BinTile* out, int stride) {
  HWY_DYNAMIC_DISPATCH(forward)(roots_, bins_, first, second, buffer(0), buffer(1), out, stride);
}

const float* ConvolutionTransform::inverse(const BinTile* spectrum) {
  return HWY_DYNAMIC_DISPATCH(inverse)(roots_, bins_, spectrum, buffer(0), buffer(1));
}

void add_products(const BinTile* a, const BinTile* b, int count, BinTile& sum) {
  HWY_DYNAMIC_DISPATCH(add_products)(a, b, count, sum);
}

}  // namespace sori::fx
#endif

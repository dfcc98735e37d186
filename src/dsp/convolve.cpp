// Fast convolution, as products of polynomials modulo x^256 + 1. With real coefficients that is the same as working
// modulo x^128 - i with the second block as the imaginary part, so 128 complex points serve with no untangling step.
// Each stage splits every x^2m - w^2 into x^m - w and x^m + w. All stages pair point j with point j + 64 and interleave
// the results, so one loop of whole vectors does them all.
#include "dsp/convolve.hpp"

#include <bit>
#include <numbers>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "dsp/convolve.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#ifndef SORI_CONVOLVE_ROOTS
#define SORI_CONVOLVE_ROOTS
namespace sori {
namespace {

constexpr int kPairs = kBlockFrames / 2;
constexpr int kStages = std::countr_zero(unsigned{kBlockFrames});

// The w of each pair in one stage.
struct alignas(64) Roots {
  float real[kPairs];
  float imaginary[kPairs];
};

// std::sin is not constexpr, and a table made at run time would need a guard on the audio thread.
constexpr double sine_of(double angle) {
  double sum = 0;
  double term = angle;
  for (int k = 2; k < 40; k += 2) {
    sum += term;
    term *= -angle * angle / (k * (k + 1));
  }
  return sum;
}

constexpr std::array<Roots, kStages> kRoots = [] {
  std::array<Roots, kStages> roots{};
  for (int stage = 0; stage < kStages; ++stage) {
    for (int pair = 0; pair < kPairs; ++pair) {
      // The low bits of a point's place tell which root each earlier stage took.
      double angle = std::numbers::pi / 4;
      for (int bit = stage - 1; bit >= 0; --bit) angle = (angle + std::numbers::pi * ((pair >> bit) & 1)) / 2;
      roots[stage].real[pair] = static_cast<float>(sine_of(std::numbers::pi / 2 - angle));
      roots[stage].imaginary[pair] = static_cast<float>(sine_of(angle));
    }
  }
  return roots;
}();

}  // namespace
}  // namespace sori
#endif

HWY_BEFORE_NAMESPACE();
namespace sori::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, 16>;
constexpr int kLanes = static_cast<int>(hn::MaxLanes(Floats()));

HWY_INLINE void split(const Row& real, const Row& imaginary, const Roots& roots, Spectrum& out) {
  const Floats d;
  for (int j = 0; j < kPairs; j += kLanes) {
    const auto ar = hn::Load(d, &real[j]);
    const auto ai = hn::Load(d, &imaginary[j]);
    const auto br = hn::Load(d, &real[j + kPairs]);
    const auto bi = hn::Load(d, &imaginary[j + kPairs]);
    const auto wr = hn::Load(d, roots.real + j);
    const auto wi = hn::Load(d, roots.imaginary + j);
    const auto tr = hn::NegMulAdd(wi, bi, hn::Mul(wr, br));
    const auto ti = hn::MulAdd(wi, br, hn::Mul(wr, bi));
    hn::StoreInterleaved2(hn::Add(ar, tr), hn::Sub(ar, tr), d, &out.real[2 * j]);
    hn::StoreInterleaved2(hn::Add(ai, ti), hn::Sub(ai, ti), d, &out.imaginary[2 * j]);
  }
}

// Undoes split(), but for a factor of two.
HWY_INLINE void join(const Spectrum& in, const Roots& roots, Spectrum& out) {
  const Floats d;
  for (int j = 0; j < kPairs; j += kLanes) {
    hn::Vec<Floats> ar, ai, br, bi;
    hn::LoadInterleaved2(d, &in.real[2 * j], ar, br);
    hn::LoadInterleaved2(d, &in.imaginary[2 * j], ai, bi);
    const auto wr = hn::Load(d, roots.real + j);
    const auto wi = hn::Load(d, roots.imaginary + j);
    const auto tr = hn::Sub(ar, br);
    const auto ti = hn::Sub(ai, bi);
    hn::Store(hn::Add(ar, br), d, &out.real[j]);
    hn::Store(hn::Add(ai, bi), d, &out.imaginary[j]);
    hn::Store(hn::MulAdd(wi, ti, hn::Mul(wr, tr)), d, &out.real[j + kPairs]);
    hn::Store(hn::NegMulAdd(wi, tr, hn::Mul(wr, ti)), d, &out.imaginary[j + kPairs]);
  }
}

static_assert(kStages % 2 == 1, "The stages after the first go to and fro between two buffers");

void to_spectrum(const Row& first, const Row& second, Spectrum& out) {
  Spectrum other;
  split(first, second, kRoots[0], out);
  for (int stage = 1; stage < kStages; stage += 2) {
    split(out.real, out.imaginary, kRoots[stage], other);
    split(other.real, other.imaginary, kRoots[stage + 1], out);
  }
}

void from_spectrum(const Spectrum& spectrum, Row& second) {
  const Floats d;
  Spectrum out;
  Spectrum other;
  join(spectrum, kRoots[kStages - 1], out);
  for (int stage = kStages - 2; stage > 0; stage -= 2) {
    join(out, kRoots[stage], other);
    join(other, kRoots[stage - 1], out);
  }
  for (int i = 0; i < kBlockFrames; i += kLanes) {
    hn::Store(hn::Mul(hn::Load(d, &out.imaginary[i]), hn::Set(d, 1.0F / kBlockFrames)), d, &second[i]);
  }
}

void add_products(const Spectrum* signals, const Spectrum* filters, int count, Spectrum& sum) {
  const Floats d;
  constexpr int kVectors = 4;
  for (int bin = 0; bin < kBlockFrames; bin += kVectors * kLanes) {
    hn::Vec<Floats> real[kVectors];
    hn::Vec<Floats> imaginary[kVectors];
    for (int v = 0; v < kVectors; ++v) {
      real[v] = hn::Load(d, &sum.real[bin + v * kLanes]);
      imaginary[v] = hn::Load(d, &sum.imaginary[bin + v * kLanes]);
    }
    for (int i = 0; i < count; ++i) {
      for (int v = 0; v < kVectors; ++v) {
        const int at = bin + v * kLanes;
        const auto sr = hn::Load(d, &signals[i].real[at]);
        const auto si = hn::Load(d, &signals[i].imaginary[at]);
        const auto fr = hn::Load(d, &filters[i].real[at]);
        const auto fi = hn::Load(d, &filters[i].imaginary[at]);
        real[v] = hn::NegMulAdd(si, fi, hn::MulAdd(sr, fr, real[v]));
        imaginary[v] = hn::MulAdd(si, fr, hn::MulAdd(sr, fi, imaginary[v]));
      }
    }
    for (int v = 0; v < kVectors; ++v) {
      hn::Store(real[v], d, &sum.real[bin + v * kLanes]);
      hn::Store(imaginary[v], d, &sum.imaginary[bin + v * kLanes]);
    }
  }
}

}  // namespace
}  // namespace sori::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sori {

HWY_EXPORT(to_spectrum);
HWY_EXPORT(add_products);
HWY_EXPORT(from_spectrum);

void to_spectrum(const Row& first, const Row& second, Spectrum& out) {
  HWY_DYNAMIC_DISPATCH(to_spectrum)(first, second, out);
}

void add_products(const Spectrum* signals, const Spectrum* filters, int count, Spectrum& sum) {
  HWY_DYNAMIC_DISPATCH(add_products)(signals, filters, count, sum);
}

void from_spectrum(const Spectrum& spectrum, Row& second) { HWY_DYNAMIC_DISPATCH(from_spectrum)(spectrum, second); }

}  // namespace sori
#endif

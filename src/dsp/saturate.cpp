#include "dsp/saturate.hpp"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "dsp/saturate.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace sori::fx::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, 16>;
using Vector = hn::Vec<Floats>;
constexpr int kLanes = static_cast<int>(hn::MaxLanes(Floats()));

constexpr int kPhases = Saturator::kPhases;
constexpr int kTaps = Saturator::kTaps;
// Enough sums at once to hide the latency of each.
constexpr int kVectors = 4;

// Each sample of `dry` is loaded once for all phases.
void raise_rate(const float* dry, const float* table, Saturator::Trail* raised) {
  const Floats d;
  for (int i = 0; i < kBlockFrames; i += 2 * kLanes) {
    Vector sums[2][kPhases];
    for (auto& phases : sums) std::fill_n(phases, kPhases, hn::Zero(d));
    for (int tap = 0; tap < kTaps; ++tap) {
      for (int v = 0; v < 2; ++v) {
        const Vector x = hn::LoadU(d, dry + 1 + i + v * kLanes + tap);
        for (int p = 0; p < kPhases; ++p)
          sums[v][p] = hn::MulAdd(x, hn::Set(d, table[2 * kTaps * p + tap]), sums[v][p]);
      }
    }
    for (int v = 0; v < 2; ++v) {
      for (int p = 0; p < kPhases; ++p) hn::Store(sums[v][p], d, raised[p].data() + kTaps + i + v * kLanes);
    }
  }
}

// The integral of the curve is r(x) = sqrt(1 + x²), so its mean from a to b is (a + b) / (r(a) + r(b)).
void shape(const Saturator::Trail* raised, Saturator::Trail* shaped) {
  const Floats d;
  const auto root = [&](Vector x) HWY_ATTR { return hn::Sqrt(hn::MulAdd(x, x, hn::Set(d, 1))); };
  for (int i = kTaps; i < kTaps + kBlockFrames; i += kLanes) {
    Vector a = hn::LoadU(d, raised[kPhases - 1].data() + i - 1);
    Vector root_a = root(a);
    for (int p = 0; p < kPhases; ++p) {
      const Vector b = hn::Load(d, raised[p].data() + i);
      const Vector root_b = root(b);
      hn::Store(hn::Div(hn::Add(a, b), hn::Add(root_a, root_b)), d, shaped[p].data() + i);
      a = b;
      root_a = root_b;
    }
  }
}

// The same filter the other way round.
void lower_rate(const Saturator::Trail* shaped, const float* table, float* out) {
  const Floats d;
  for (int i = 0; i < kBlockFrames; i += kVectors * kLanes) {
    Vector sums[kVectors];
    std::fill_n(sums, kVectors, hn::Zero(d));
    for (int p = 0; p < kPhases; ++p) {
      for (int tap = 0; tap < kTaps; ++tap) {
        const Vector weight = hn::Set(d, table[2 * kTaps * p + tap]);
        const float* in = shaped[p].data() + kTaps + i - tap;
        for (int v = 0; v < kVectors; ++v) sums[v] = hn::MulAdd(hn::LoadU(d, in + v * kLanes), weight, sums[v]);
      }
    }
    for (int v = 0; v < kVectors; ++v)
      hn::StoreU(hn::Mul(sums[v], hn::Set(d, 1.0F / kPhases)), d, out + i + v * kLanes);
  }
}

void saturate(Saturator& state, const float* table, float* out) {
  Saturator::Trail raised[kPhases];
  raised[kPhases - 1][kTaps - 1] = state.last_raised;
  raise_rate(state.dry.data(), table, raised);
  state.last_raised = raised[kPhases - 1].back();
  shape(raised, state.shaped.data());
  lower_rate(state.shaped.data(), table, out);
}

}  // namespace
}  // namespace sori::fx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sori::fx {

HWY_EXPORT(saturate);

SincTable Saturator::design_filter() { return {kTaps, 2, 0.47, 7}; }

void Saturator::process(const SincTable& filter, float* out) {
  HWY_DYNAMIC_DISPATCH(saturate)(*this, filter.rows(), out);
  const auto keep_end = [](Trail& trail) { std::copy(trail.end() - kTaps, trail.end(), trail.begin()); };
  keep_end(dry);
  std::ranges::for_each(shaped, keep_end);
}

}  // namespace sori::fx
#endif

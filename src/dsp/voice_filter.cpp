#include "dsp/voice_filter.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numbers>

#include "base/block.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "dsp/voice_filter.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace sori::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr int kNumbers = sizeof(FilterTuning) / sizeof(float);

// A filter in each lane.
template <class D, bool kRetuning>
class Filters {
 public:
  static constexpr int kLanes = static_cast<int>(hn::MaxLanes(D()));

  HWY_INLINE Filters(std::span<const FilterJob> jobs, int frames) : jobs_(jobs) {
    HWY_ALIGN float lanes[2 * kNumbers + 2][kLanes];
    for (std::size_t j = 0; j < kLanes; ++j) {
      // Spare lanes run a copy of the last filter, whose output goes nowhere.
      const FilterJob& job = jobs[std::min(j, jobs.size() - 1)];
      const auto from = std::bit_cast<std::array<float, kNumbers>>(*job.from);
      const auto to = std::bit_cast<std::array<float, kNumbers>>(*job.to);
      for (int n = 0; n < kNumbers; ++n) {
        lanes[n][j] = from[n];
        if constexpr (kRetuning) lanes[kNumbers + n][j] = to[n];
      }
      lanes[2 * kNumbers][j] = job.state->s1;
      lanes[2 * kNumbers + 1][j] = job.state->s2;
    }
    for (int n = 0; n < kNumbers; ++n) {
      tuning_[n] = hn::LoadU(D(), lanes[n]);
      if constexpr (!kRetuning) continue;
      steps_[n] = hn::Mul(hn::Sub(hn::LoadU(D(), lanes[kNumbers + n]), tuning_[n]),
                          hn::Set(D(), 1 / static_cast<float>(frames)));
    }
    s1_ = hn::LoadU(D(), lanes[2 * kNumbers]);
    s2_ = hn::LoadU(D(), lanes[2 * kNumbers + 1]);
  }

  HWY_INLINE hn::Vec<D> run(hn::Vec<D> x) {
    const auto& [p, q, r, c1, c2, d] = tuning_;
    const auto e = hn::Sub(x, s2_);
    const auto y = hn::MulAdd(d, e, hn::MulAdd(c1, s1_, hn::Mul(c2, s2_)));
    s2_ = hn::MulAdd(r, e, hn::MulAdd(q, s1_, s2_));
    s1_ = hn::MulAdd(q, e, hn::Mul(p, s1_));
    for (int n = 0; kRetuning && n < kNumbers; ++n) tuning_[n] = hn::Add(tuning_[n], steps_[n]);
    return y;
  }

  HWY_INLINE void save() const {
    HWY_ALIGN float lanes[2][kLanes];
    hn::StoreU(s1_, D(), lanes[0]);
    hn::StoreU(s2_, D(), lanes[1]);
    for (std::size_t j = 0; j < jobs_.size(); ++j) *jobs_[j].state = {lanes[0][j], lanes[1][j]};
  }

 private:
  std::span<const FilterJob> jobs_;
  hn::Vec<D> tuning_[kNumbers];
  hn::Vec<D> steps_[kNumbers];
  hn::Vec<D> s1_;
  hn::Vec<D> s2_;
};

// Transposes each 4 × 4 within the 128-bit blocks, where shuffles are cheapest, and then the blocks themselves.
template <class D, int kLanes>
HWY_INLINE void transpose(hn::Vec<D> (&square)[kLanes]) {
  const D d;
  if constexpr (kLanes >= 4) {
    for (hn::Vec<D>* v = square; v < square + kLanes; v += 4) {
      for (int round = 0; round < 2; ++round) {
        const hn::Vec<D> dealt[] = {InterleaveLower(d, v[0], v[2]), InterleaveUpper(d, v[0], v[2]),
                                    InterleaveLower(d, v[1], v[3]), InterleaveUpper(d, v[1], v[3])};
        for (int i = 0; i < 4; ++i) v[i] = dealt[i];
      }
    }
  }
  if constexpr (kLanes == 16) {
    for (const int i : {0, 1, 2, 3, 8, 9, 10, 11}) {
      const auto first = OddEvenBlocks(SwapAdjacentBlocks(square[i + 4]), square[i]);
      square[i + 4] = OddEvenBlocks(square[i + 4], SwapAdjacentBlocks(square[i]));
      square[i] = first;
    }
  }
  if constexpr (kLanes >= 8) {
    for (int i = 0; i < kLanes / 2; ++i) {
      const auto first = ConcatLowerLower(d, square[i + kLanes / 2], square[i]);
      square[i + kLanes / 2] = ConcatUpperUpper(d, square[i + kLanes / 2], square[i]);
      square[i] = first;
    }
  }
}

using Floats = hn::CappedTag<float, 16>;
constexpr std::size_t kGroup = hn::MaxLanes(Floats());

template <bool kRetuning>
HWY_NOINLINE void filter_group(std::span<const FilterJob> group) {
  Row unused;
  if (group.size() < kGroup) unused = {};
  float* rows[kGroup];
  for (std::size_t j = 0; j < kGroup; ++j) rows[j] = j < group.size() ? group[j].samples : unused.data();
  Filters<Floats, kRetuning> filters(group, kBlockFrames);
  for (std::size_t frame = 0; frame < kBlockFrames; frame += kGroup) {
    hn::Vec<Floats> square[kGroup];
    for (std::size_t j = 0; j < kGroup; ++j) square[j] = hn::Load(Floats(), rows[j] + frame);
    transpose<Floats>(square);
    for (hn::Vec<Floats>& samples : square) samples = filters.run(samples);
    transpose<Floats>(square);
    for (std::size_t j = 0; j < kGroup; ++j) hn::Store(square[j], Floats(), rows[j] + frame);
  }
  filters.save();
}

void filter_blocks(std::span<const FilterJob> jobs) {
  for (std::size_t first = 0; first < jobs.size(); first += kGroup) {
    const auto group = jobs.subspan(first, std::min(jobs.size() - first, kGroup));
    const bool retuning = std::ranges::any_of(group, [](const FilterJob& job) { return job.from != job.to; });
    retuning ? filter_group<true>(group) : filter_group<false>(group);
  }
}

void filter_part(const FilterJob& job, int frames) {
  using D = hn::CappedTag<float, 1>;
  Filters<D, true> filter({&job, 1}, frames);
  for (int i = 0; i < frames; ++i) {
    job.samples[i] = hn::GetLane(filter.run(hn::Set(D(), job.samples[i])));
  }
  filter.save();
}

}  // namespace
}  // namespace sori::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sori {

HWY_EXPORT(filter_blocks);
HWY_EXPORT(filter_part);

void filter_blocks(std::span<const FilterJob> jobs) { HWY_DYNAMIC_DISPATCH(filter_blocks)(jobs); }

void filter_part(const FilterJob& job, int frames) { HWY_DYNAMIC_DISPATCH(filter_part)(job, frames); }

// The trapezoidal state-variable filter, with a damping of √2.
FilterTuning FilterTuning::low_pass(float frequency) {
  const float g = std::tan(std::numbers::pi_v<float> * frequency);
  const float a1 = 1 / (1 + g * (g + std::numbers::sqrt2_v<float>));
  const float a2 = g * a1;
  const float a3 = g * a2;
  return {2 * a1 - 1, 2 * a2, 2 * a3, a2, 1, a3};
}

// What is left of the input without the low band and the damped middle one.
FilterTuning FilterTuning::high_pass(float frequency) {
  const FilterTuning low = low_pass(frequency);
  const float a1 = (low.p + 1) / 2;
  return {low.p, low.q, low.r, -std::numbers::sqrt2_v<float> * a1 - low.c1, 0, a1};
}

}  // namespace sori
#endif

#include "dsp/filter_sections.hpp"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "dsp/filter_sections.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace sori::fx::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, kMaxChannels>;
using Vector = hn::Vec<Floats>;
constexpr int kLanes = static_cast<int>(hn::MaxLanes(Floats()));

// A frame of as many channels as a vector holds.
using Frames = float[kBlockFrames][kLanes];

// Each frame waits for the one before, so the channels go in lanes and the sections overlap in one loop.
template <int kCount>
void run_lanes(FilterSection* const* sections, int first_channel, Frames& frames) {
  const Floats d;
  Vector band[kCount];
  Vector low[kCount];
  SectionShape from[kCount];
  SectionShape to[kCount];
  for (int s = 0; s < kCount; ++s) {
    band[s] = hn::LoadU(d, sections[s]->band.data() + first_channel);
    low[s] = hn::LoadU(d, sections[s]->low.data() + first_channel);
    from[s] = sections[s]->from;
    to[s] = sections[s]->to;
  }
  for (int i = 0; i < kBlockFrames; ++i) {
    const Vector share = hn::Set(d, static_cast<float>(i) / kBlockFrames);
    Vector x = hn::Load(d, frames[i]);
    HWY_UNROLL(5)
    for (int s = 0; s < kCount; ++s) {
      const auto now = [&](float SectionShape::*field) HWY_ATTR {
        return hn::MulAdd(hn::Set(d, to[s].*field - from[s].*field), share, hn::Set(d, from[s].*field));
      };
      const Vector error = hn::Sub(x, low[s]);
      const Vector of_states =
          hn::MulAdd(now(&SectionShape::of_band), band[s], hn::Mul(now(&SectionShape::of_low), low[s]));
      const Vector coupling = now(&SectionShape::coupling);
      x = hn::MulAdd(now(&SectionShape::of_input), x, of_states);
      low[s] = hn::MulAdd(now(&SectionShape::low_gain), error, hn::MulAdd(coupling, band[s], low[s]));
      band[s] = hn::MulAdd(coupling, error, hn::NegMulAdd(now(&SectionShape::band_loss), band[s], band[s]));
    }
    hn::Store(x, d, frames[i]);
  }
  for (int s = 0; s < kCount; ++s) {
    hn::StoreU(band[s], d, sections[s]->band.data() + first_channel);
    hn::StoreU(low[s], d, sections[s]->low.data() + first_channel);
  }
}

template <int kCount = kMaxSections>
void run_counted(FilterSection* const* sections, int count, int first_channel, Frames& frames) {
  if constexpr (kCount > 0) {
    if (count < kCount) return run_counted<kCount - 1>(sections, count, first_channel, frames);
    run_lanes<kCount>(sections, first_channel, frames);
  }
}

void run_moving(FilterSection* const* sections, int count, float* samples, int channels) {
  for (int first = 0; first < channels; first += kLanes) {
    HWY_ALIGN Frames frames{};
    float* rows = samples + first * kBlockFrames;
    const int lanes = HWY_MIN(kLanes, channels - first);
    for (int c = 0; c < lanes; ++c) {
      for (int i = 0; i < kBlockFrames; ++i) frames[i][c] = rows[c * kBlockFrames + i];
    }
    run_counted(sections, count, first, frames);
    for (int c = 0; c < lanes; ++c) {
      for (int i = 0; i < kBlockFrames; ++i) rows[c * kBlockFrames + i] = frames[i][c];
    }
  }
}

// A section that holds still needs no frame to wait for the one before: see SectionLeap.
void run_still(FilterSection& section, float* samples, int channels) {
  constexpr int kFrames = SectionLeap::kFrames;
  const hn::CappedTag<float, kFrames> d;
  constexpr int kWidth = static_cast<int>(hn::MaxLanes(d));
  // A copy, which the stores below cannot touch, may stay in registers.
  const SectionLeap leap = section.leap;
  for (int c = 0; c < channels; ++c) {
    float band = section.band[c];
    float low = section.low[c];
    for (int first = 0; first < kBlockFrames; first += kFrames) {
      float* const x = samples + c * kBlockFrames + first;
      auto into_band = hn::Zero(d);
      auto into_low = hn::Zero(d);
      // From the end, since the frames are filtered in place and each needs those before it.
      HWY_UNROLL(4)
      for (int at = kFrames - kWidth; at >= 0; at -= kWidth) {
        into_band = hn::MulAdd(hn::LoadU(d, x + at), hn::LoadU(d, &leap.band_of_input[at]), into_band);
        into_low = hn::MulAdd(hn::LoadU(d, x + at), hn::LoadU(d, &leap.low_of_input[at]), into_low);
        auto even = hn::Zero(d);
        auto odd = hn::Zero(d);
        HWY_UNROLL(16)
        for (int j = 0; j < at + kWidth; ++j) {
          auto& sum = j % 2 == 0 ? even : odd;
          sum = hn::MulAdd(hn::Set(d, x[j]), hn::LoadU(d, &leap.response[kFrames + at - j]), sum);
        }
        even = hn::MulAdd(hn::Set(d, band), hn::LoadU(d, &leap.out_of_band[at]), even);
        odd = hn::MulAdd(hn::Set(d, low), hn::LoadU(d, &leap.out_of_low[at]), odd);
        hn::StoreU(hn::Add(even, odd), d, x + at);
      }
      const float band_gain =
          hn::GetLane(hn::SumOfLanes(d, into_band)) + leap.band_of_low * low + leap.band_of_band * band;
      low += hn::GetLane(hn::SumOfLanes(d, into_low)) + leap.low_of_band * band + leap.low_of_low * low;
      band += band_gain;
    }
    section.band[c] = band;
    section.low[c] = low;
  }
}

}  // namespace
}  // namespace sori::fx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sori::fx {

HWY_EXPORT(run_moving);
HWY_EXPORT(run_still);

SectionLeap::SectionLeap(const SectionShape& of) : shape(of) {
  struct State {
    double band;
    double low;

    double step(const SectionShape& s, double input) {
      const State was = *this;
      low += s.low_gain * (input - was.low) + s.coupling * was.band;
      band += s.coupling * (input - was.low) - s.band_loss * was.band;
      return s.of_input * input + s.of_band * was.band + s.of_low * was.low;
    }
  };
  State of_impulse{0, 0};
  State of_band{1, 0};
  State of_low{0, 1};
  for (int i = 0; i < kFrames; ++i) {
    response[kFrames + i] = static_cast<float>(of_impulse.step(of, i == 0 ? 1 : 0));
    band_of_input[kFrames - 1 - i] = static_cast<float>(of_impulse.band);
    low_of_input[kFrames - 1 - i] = static_cast<float>(of_impulse.low);
    out_of_band[i] = static_cast<float>(of_band.step(of, 0));
    out_of_low[i] = static_cast<float>(of_low.step(of, 0));
  }
  band_of_band = static_cast<float>(of_band.band - 1);
  low_of_band = static_cast<float>(of_band.low);
  band_of_low = static_cast<float>(of_low.band);
  low_of_low = static_cast<float>(of_low.low - 1);
}

void run_sections(std::span<FilterSection* const> sections, float* samples, int channels) {
  if (std::ranges::any_of(sections, [](const FilterSection* section) { return section->from != section->to; }))
    return HWY_DYNAMIC_DISPATCH(run_moving)(sections.data(), static_cast<int>(sections.size()), samples, channels);
  for (FilterSection* section : sections) {
    if (section->leap.shape != section->to) section->leap = SectionLeap(section->to);
    HWY_DYNAMIC_DISPATCH(run_still)(*section, samples, channels);
  }
}

}  // namespace sori::fx
#endif

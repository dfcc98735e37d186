#include "dsp/filter_sections.hpp"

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
template <int kCount, bool kMoving>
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
        const Vector start = hn::Set(d, from[s].*field);
        return kMoving ? hn::MulAdd(hn::Set(d, to[s].*field - from[s].*field), share, start) : start;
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
    bool moving = false;
    for (int s = 0; s < kCount; ++s) moving = moving || sections[s]->from != sections[s]->to;
    (moving ? run_lanes<kCount, true> : run_lanes<kCount, false>)(sections, first_channel, frames);
  }
}

void run_sections(FilterSection* const* sections, int count, float* samples, int channels) {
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

}  // namespace
}  // namespace sori::fx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sori::fx {

HWY_EXPORT(run_sections);

void run_sections(std::span<FilterSection* const> sections, float* samples, int channels) {
  if (sections.empty()) return;
  HWY_DYNAMIC_DISPATCH(run_sections)(sections.data(), static_cast<int>(sections.size()), samples, channels);
}

}  // namespace sori::fx
#endif

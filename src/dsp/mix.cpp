#include "dsp/mix.hpp"

#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "dsp/mix.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace sori::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, 16>;
constexpr int kLanes = static_cast<int>(hn::MaxLanes(Floats()));

// Sums every row into a tile of the outputs that stays in registers, so each output sample is loaded and stored once.
template <int kOutputs, int kVectors, bool kSloped>
HWY_INLINE void mix_tile(const MixInput& input, int output, int frame, Row* out) {
  const Floats d;
  hn::Vec<Floats> sums[kOutputs][kVectors];
  const auto times = hn::Add(hn::Iota(d, 0), hn::Set(d, static_cast<float>(frame)));
  for (int v = 0; v < kVectors; ++v) {
    for (int c = 0; c < kOutputs; ++c) sums[c][v] = hn::Load(d, out[output + c].data() + frame + v * kLanes);
  }
  for (int r = 0; r < input.count; ++r) {
    const float* samples = input.rows[input.picks != nullptr ? input.picks[r] : r].data() + frame;
    const int at = r * input.stride + output;
    for (int c = 0; c < kOutputs; ++c) {
      auto gain = hn::Set(d, input.gains[at + c]);
      const auto slope = hn::Set(d, kSloped ? input.slopes[at + c] : 0);
      if constexpr (kSloped) gain = hn::MulAdd(slope, times, gain);
      // Stepping by addition leaves the multipliers free for the samples.
      const auto step = hn::Mul(slope, hn::Set(d, kLanes));
      for (int v = 0; v < kVectors; ++v) {
        sums[c][v] = hn::MulAdd(hn::Load(d, samples + v * kLanes), gain, sums[c][v]);
        if constexpr (kSloped) gain = hn::Add(gain, step);
      }
    }
  }
  for (int v = 0; v < kVectors; ++v) {
    for (int c = 0; c < kOutputs; ++c) hn::Store(sums[c][v], d, out[output + c].data() + frame + v * kLanes);
  }
}

template <bool kSloped>
HWY_INLINE void mix_tiles(const MixInput& input, Row* out, int outputs) {
  // Only the widest vectors come with registers enough for more.
  constexpr int kVectors = kLanes == 16 ? 8 : 4;
  for (int frame = 0; frame < kBlockFrames; frame += kVectors * kLanes) {
    int output = 0;
    for (; output + 2 <= outputs; output += 2) mix_tile<2, kVectors, kSloped>(input, output, frame, out);
    if (output < outputs) mix_tile<1, kVectors, kSloped>(input, output, frame, out);
  }
}

void mix(const MixInput& input, Row* out, int outputs) {
  if (input.slopes != nullptr) {
    mix_tiles<true>(input, out, outputs);
  } else {
    mix_tiles<false>(input, out, outputs);
  }
}

void add_scaled(const Row* in, const Row& gains, Row* out, int count) {
  const Floats d;
  for (int c = 0; c < count; ++c) {
    for (int i = 0; i < kBlockFrames; i += kLanes) {
      hn::Store(hn::MulAdd(hn::Load(d, &in[c][i]), hn::Load(d, &gains[i]), hn::Load(d, &out[c][i])), d, &out[c][i]);
    }
  }
}

// Magnitudes compare as integers do, and that way a NaN is the largest instead of being lost.
float peak_of(const float* samples, int count) {
  const Floats d;
  const hn::RebindToSigned<Floats> ints;
  auto most = hn::Zero(ints);
  for (int i = 0; i < count; i += kLanes) most = hn::Max(most, hn::BitCast(ints, hn::Abs(hn::LoadU(d, samples + i))));
  return std::bit_cast<float>(hn::GetLane(hn::MaxOfLanes(ints, most)));
}

}  // namespace
}  // namespace sori::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sori {

HWY_EXPORT(mix);
HWY_EXPORT(add_scaled);
HWY_EXPORT(peak_of);

void mix(const MixInput& input, Row* out, int outputs) { HWY_DYNAMIC_DISPATCH(mix)(input, out, outputs); }

void add_scaled(const Row* in, const Row& gains, Row* out, int count) {
  HWY_DYNAMIC_DISPATCH(add_scaled)(in, gains, out, count);
}

float peak_of(const float* samples, int count) { return HWY_DYNAMIC_DISPATCH(peak_of)(samples, count); }

}  // namespace sori
#endif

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

using Form = RowView::Form;

// The samples from `frame` on, at whatever scale is quickest.
template <Form kForm>
HWY_INLINE hn::Vec<Floats> load_unscaled(const void* samples, int frame) {
  const hn::RebindToSigned<Floats> ints;
  const auto* const shorts = static_cast<const std::int16_t*>(samples);
  if constexpr (kForm == Form::kFloat) {
    return hn::LoadU(Floats(), static_cast<const float*>(samples) + frame);
  } else if constexpr (kForm == Form::k16Bit || kLanes == 1) {
    const auto* const first = shorts + (kForm == Form::k16Bit ? frame : 2 * frame);
    return hn::ConvertTo(Floats(), hn::PromoteTo(ints, hn::LoadU(hn::Rebind<std::int16_t, Floats>(), first)));
  } else {
    const auto pairs = hn::LoadU(hn::CappedTag<std::int16_t, 2 * kLanes>(), shorts + 2 * frame);
    return hn::ConvertTo(Floats(), hn::ShiftLeft<16>(hn::BitCast(ints, pairs)));
  }
}

template <Form kForm, bool kSloped, int kOutputs, int kVectors>
HWY_INLINE void add_row(const MixInput& input, int row, int output, int frame,
                        hn::Vec<Floats> (&sums)[kOutputs][kVectors]) {
  const Floats d;
  // A power of two, so it makes no difference that the gain takes it instead of each sample.
  constexpr float kScale = kForm == Form::kFloat ? 1 : kForm == Form::k16Bit || kLanes == 1 ? 0x1p-15F : 0x1p-31F;
  hn::Vec<Floats> gains[kOutputs];
  hn::Vec<Floats> steps[kOutputs];
  for (int c = 0; c < kOutputs; ++c) {
    const int at = row * input.stride + output + c;
    const auto slope = hn::Set(d, kSloped ? input.slopes[at] * kScale : 0);
    gains[c] = hn::Set(d, input.gains[at] * kScale);
    if constexpr (kSloped)
      gains[c] = hn::MulAdd(slope, hn::Add(hn::Iota(d, 0), hn::Set(d, static_cast<float>(frame))), gains[c]);
    // Stepping by addition leaves the multipliers free for the samples.
    steps[c] = hn::Mul(slope, hn::Set(d, kLanes));
  }
  for (int v = 0; v < kVectors; ++v) {
    const auto samples = load_unscaled<kForm>(input.rows[row].samples, frame + v * kLanes);
    for (int c = 0; c < kOutputs; ++c) {
      sums[c][v] = hn::MulAdd(samples, gains[c], sums[c][v]);
      if constexpr (kSloped) gains[c] = hn::Add(gains[c], steps[c]);
    }
  }
}

// Sums every row into a tile of the outputs that stays in registers, so each output sample is loaded and stored once.
template <int kOutputs, int kVectors, bool kSloped>
HWY_INLINE void mix_tile(const MixInput& input, int output, int frame, Row* out) {
  const Floats d;
  hn::Vec<Floats> sums[kOutputs][kVectors];
  for (int v = 0; v < kVectors; ++v) {
    for (int c = 0; c < kOutputs; ++c) sums[c][v] = hn::Load(d, out[output + c].data() + frame + v * kLanes);
  }
  for (int r = 0; r < input.count; ++r) {
    if (input.rows[r].form == Form::kFloat) {
      add_row<Form::kFloat, kSloped>(input, r, output, frame, sums);
    } else if (input.rows[r].form == Form::k16Bit) {
      add_row<Form::k16Bit, kSloped>(input, r, output, frame, sums);
    } else {
      add_row<Form::kEveryOther16Bit, kSloped>(input, r, output, frame, sums);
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

#include "dsp/gains.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "dsp/gains.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace sori::fx::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, 16>;
using Vector = hn::Vec<Floats>;
constexpr int kLanes = static_cast<int>(hn::MaxLanes(Floats()));

void blend(const float* a, Slope a_gain, const float* b, Slope b_gain, float* out) {
  const Floats d;
  for (int i = 0; i < kBlockFrames; i += kLanes) {
    const Vector times = hn::Add(hn::Iota(d, 0), hn::Set(d, static_cast<float>(i)));
    const Vector of_a = hn::MulAdd(times, hn::Set(d, a_gain.step()), hn::Set(d, a_gain.from));
    const Vector of_b = hn::MulAdd(times, hn::Set(d, b_gain.step()), hn::Set(d, b_gain.from));
    hn::StoreU(hn::MulAdd(hn::LoadU(d, a + i), of_a, hn::Mul(hn::LoadU(d, b + i), of_b)), d, out + i);
  }
}

void find_peaks(const float* samples, int channels, float* peaks) {
  const Floats d;
  for (int chunk = 0; chunk < kChunks; ++chunk) {
    Vector most = hn::Zero(d);
    for (int c = 0; c < channels; ++c) {
      const float* in = samples + c * kBlockFrames + chunk * kChunkFrames;
      for (int i = 0; i < kChunkFrames; i += kLanes) most = hn::Max(most, hn::Abs(hn::Load(d, in + i)));
    }
    peaks[chunk] = hn::GetLane(hn::MaxOfLanes(d, most));
  }
}

void apply_envelope(float* samples, int channels, const Envelope& gains, float limit) {
  const Floats d;
  for (int chunk = 0; chunk < kChunks; ++chunk) {
    const Vector step = hn::Set(d, (gains[chunk + 1] - gains[chunk]) / kChunkFrames);
    for (int i = 0; i < kChunkFrames; i += kLanes) {
      const Vector times = hn::Add(hn::Iota(d, 0), hn::Set(d, static_cast<float>(i)));
      const Vector gain = hn::MulAdd(times, step, hn::Set(d, gains[chunk]));
      for (int c = 0; c < channels; ++c) {
        float* at = samples + c * kBlockFrames + chunk * kChunkFrames + i;
        hn::Store(hn::Clamp(hn::Mul(hn::Load(d, at), gain), hn::Set(d, -limit), hn::Set(d, limit)), d, at);
      }
    }
  }
}

}  // namespace
}  // namespace sori::fx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sori::fx {

HWY_EXPORT(blend);
HWY_EXPORT(find_peaks);
HWY_EXPORT(apply_envelope);

void blend(const float* a, Slope a_gain, const float* b, Slope b_gain, float* out) {
  HWY_DYNAMIC_DISPATCH(blend)(a, a_gain, b, b_gain, out);
}

std::array<float, kChunks> chunk_peaks(const float* samples, int channels) {
  std::array<float, kChunks> peaks;
  HWY_DYNAMIC_DISPATCH(find_peaks)(samples, channels, peaks.data());
  return peaks;
}

void apply_envelope(float* samples, int channels, const Envelope& gains, float limit) {
  HWY_DYNAMIC_DISPATCH(apply_envelope)(samples, channels, gains, limit);
}

}  // namespace sori::fx
#endif

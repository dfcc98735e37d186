#include "dsp/convert.hpp"

#include <type_traits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "dsp/convert.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace sori::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, 16>;
using Ints = hn::RebindToSigned<Floats>;
constexpr int kLanes = static_cast<int>(hn::MaxLanes(Floats()));
constexpr float kFrom16Bits = 1.0F / 32768;

template <class Sample>
using Tag = hn::CappedTag<Sample, kLanes>;

template <class Out, class In>
HWY_INLINE hn::Vec<Tag<Out>> load(const In* in) {
  const auto samples = hn::LoadU(Tag<In>(), in);
  if constexpr (std::is_same_v<In, Out>) {
    return samples;
  } else {
    return hn::Mul(hn::ConvertTo(Floats(), hn::PromoteTo(Ints(), samples)), hn::Set(Floats(), kFrom16Bits));
  }
}

template <int kChannels, class In, class Out>
HWY_INLINE void split_vector(const In* in, Out* out, int stride) {
  const Tag<Out> d;
  if constexpr (kChannels == 1) {
    hn::StoreU(load<Out>(in), d, out);
  } else if constexpr (kLanes == 1) {
    hn::StoreU(load<Out>(in), d, out);
    hn::StoreU(load<Out>(in + 1), d, out + stride);
  } else {
    const auto first = load<Out>(in);
    const auto second = load<Out>(in + kLanes);
    hn::StoreU(ConcatEven(d, second, first), d, out);
    hn::StoreU(ConcatOdd(d, second, first), d, out + stride);
  }
}

// The last vector overlaps the one before it, so that nothing is read past the end.
template <int kChannels, class In, class Out>
HWY_INLINE void split_vectors(const In* in, int frames, Out* out, int stride) {
  const int last = frames - kLanes;
  for (int i = 0; i < last; i += kLanes) split_vector<kChannels>(in + i * kChannels, out + i, stride);
  split_vector<kChannels>(in + last * kChannels, out + last, stride);
}

template <class In, class Out>
HWY_INLINE void split(const In* in, int channels, int frames, Out* out, int stride) {
  if (frames >= kLanes && channels == 1) return split_vectors<1>(in, frames, out, stride);
  if (frames >= kLanes && channels == 2) return split_vectors<2>(in, frames, out, stride);
  for (int c = 0; c < channels; ++c) {
    for (int i = 0; i < frames; ++i) {
      out[c * stride + i] = in[i * channels + c];
      if constexpr (!std::is_same_v<In, Out>) out[c * stride + i] *= kFrom16Bits;
    }
  }
}

void split_16(const std::int16_t* in, int channels, int frames, std::int16_t* out, int stride) {
  split(in, channels, frames, out, stride);
}

void split_16_to_float(const std::int16_t* in, int channels, int frames, float* out, int stride) {
  split(in, channels, frames, out, stride);
}

void split_float(const float* in, int channels, int frames, float* out, int stride) {
  split(in, channels, frames, out, stride);
}

void join(const Row* in, int channels, int first, int frames, float* out) {
  const Floats d;
  int i = 0;
  for (; channels == 2 && i + kLanes <= frames; i += kLanes) {
    hn::StoreInterleaved2(hn::LoadU(d, &in[0][first + i]), hn::LoadU(d, &in[1][first + i]), d, out + 2 * i);
  }
  for (; i < frames; ++i) {
    for (int c = 0; c < channels; ++c) out[i * channels + c] = in[c][first + i];
  }
}

}  // namespace
}  // namespace sori::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sori {

HWY_EXPORT(split_16);
HWY_EXPORT(split_16_to_float);
HWY_EXPORT(split_float);
HWY_EXPORT(join);

void deinterleave(const std::int16_t* in, int channels, int frames, float* out, int stride) {
  HWY_DYNAMIC_DISPATCH(split_16_to_float)(in, channels, frames, out, stride);
}

void deinterleave(const std::int16_t* in, int channels, int frames, std::int16_t* out, int stride) {
  HWY_DYNAMIC_DISPATCH(split_16)(in, channels, frames, out, stride);
}

void deinterleave(const float* in, int channels, int frames, float* out, int stride) {
  HWY_DYNAMIC_DISPATCH(split_float)(in, channels, frames, out, stride);
}

void interleave(const Row* in, int channels, int first, int frames, float* out) {
  HWY_DYNAMIC_DISPATCH(join)(in, channels, first, frames, out);
}

}  // namespace sori
#endif

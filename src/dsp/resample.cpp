#include "dsp/resample.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "dsp/resample.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace sori::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, kResampleGroup>;
using Words = hn::RebindToUnsigned<Floats>;
constexpr int kLanes = static_cast<int>(hn::MaxLanes(Floats()));

// One level of the tree that turns a vector of products per frame into one vector of sums. The wide first levels stay
// inside 128-bit blocks, where shuffles are cheapest. The names are unqualified because the scalar target lacks them.
template <int kFrames, class D, class V>
HWY_INLINE V fold(D d, V a, V b) {
  if constexpr (kFrames == 2) {
    return Add(InterleaveLower(d, a, b), InterleaveUpper(d, a, b));
  } else if constexpr (kFrames == 4) {
    const hn::Repartition<std::uint64_t, D> pairs;
    return Add(BitCast(d, InterleaveLower(pairs, BitCast(pairs, a), BitCast(pairs, b))),
               BitCast(d, InterleaveUpper(pairs, BitCast(pairs, a), BitCast(pairs, b))));
  } else if constexpr (kFrames == kLanes) {
    return Add(ConcatLowerLower(d, b, a), ConcatUpperUpper(d, b, a));
  } else {
    return Add(OddEvenBlocks(b, a), SwapAdjacentBlocks(OddEvenBlocks(a, b)));
  }
}

// Lanes run across taps. kTaps is 0 for a length known only at run time.
template <int kTaps>
struct Convolver {
  const float* source;
  const float* rows;
  int any_taps;
  const std::uint32_t* starts;
  const std::uint32_t* row_starts;
  const float* blends;

  HWY_INLINE hn::Vec<Floats> products(int frame) const {
    const Floats d;
    const int taps = kTaps == 0 ? any_taps : kTaps;
    const float* samples = source + starts[frame];
    const float* row = rows + row_starts[frame];
    const auto blend = hn::Set(d, blends[frame]);
    auto sum = hn::Mul(hn::MulAdd(hn::Load(d, row + taps), blend, hn::Load(d, row)), hn::LoadU(d, samples));
    for (int i = kLanes; i < taps; i += kLanes) {
      const auto filter = hn::MulAdd(hn::Load(d, row + taps + i), blend, hn::Load(d, row + i));
      sum = hn::MulAdd(filter, hn::LoadU(d, samples + i), sum);
    }
    return sum;
  }

  template <int kFrames>
  HWY_INLINE hn::Vec<Floats> sums(int first) const {
    if constexpr (kFrames == 1) {
      return products(first);
    } else {
      const auto a = sums<kFrames / 2>(first);
      const auto b = sums<kFrames / 2>(first + kFrames / 2);
      return fold<kFrames>(Floats(), a, b);
    }
  }
};

// A 64-bit count per lane, as two words.
struct Wide {
  hn::Vec<Words> high;
  hn::Vec<Words> low;
};

HWY_INLINE Wide plus(const Wide& a, const Wide& b) {
  const auto low = hn::Add(a.low, b.low);
  return {hn::Sub(hn::Add(a.high, b.high), hn::VecFromMask(Words(), hn::Lt(low, a.low))), low};
}

HWY_INLINE Wide spread(std::uint64_t value) {
  return {hn::Set(Words(), static_cast<std::uint32_t>(value >> 32)),
          hn::Set(Words(), static_cast<std::uint32_t>(value))};
}

// `value` times a number below 256 in each lane.
HWY_INLINE Wide times(std::uint64_t value, hn::Vec<Words> factors) {
  const Words d;
  const auto product = [&](std::uint64_t part)
                           HWY_ATTR { return hn::Mul(hn::Set(d, static_cast<std::uint32_t>(part)), factors); };
  const auto carried = hn::Add(product((value >> 16) & 0xFFFF), hn::ShiftRight<16>(product(value & 0xFFFF)));
  return {hn::Add(product(value >> 32), hn::ShiftRight<16>(carried)), product(value)};
}

constexpr int kChunk = 128;

template <int kTaps>
HWY_INLINE void resample_with(const float* source, const Sweep& sweep, const SincTable& table, float* out, int frames) {
  const Floats d;
  const Words words;
  const auto glide = static_cast<std::uint64_t>(sweep.glide);
  const auto lane = hn::Iota(words, 0);
  Wide position = plus(spread(sweep.position), times(sweep.step, lane));
  Wide stride = spread(sweep.step * kLanes + glide * (kLanes * (kLanes - 1) / 2));
  if (glide != 0) {
    position = plus(position, times(glide, hn::ShiftRight<1>(hn::Sub(hn::Mul(lane, lane), lane))));
    stride = plus(stride, times(glide * kLanes, lane));
  }
  const Wide growth = spread(glide * kLanes * kLanes);

  HWY_ALIGN std::uint32_t starts[kChunk];
  HWY_ALIGN std::uint32_t row_starts[kChunk];
  HWY_ALIGN float blends[kChunk];
  const Convolver<kTaps> convolver{source, table.rows(), table.taps(), starts, row_starts, blends};
  const int phase_bits = table.phase_bits();
  const auto row_length = hn::Set(words, static_cast<std::uint32_t>(2 * table.taps()));
  for (; frames > 0; frames -= kChunk, out += kChunk) {
    const int count = HWY_MIN(frames, kChunk);
    for (int i = 0; i < count; i += kLanes) {
      hn::Store(position.high, words, starts + i);
      hn::Store(hn::Mul(hn::ShiftRightSame(position.low, 32 - phase_bits), row_length), words, row_starts + i);
      const auto between = hn::ShiftRight<1>(hn::ShiftLeftSame(position.low, phase_bits));
      hn::Store(hn::Mul(hn::ConvertTo(d, hn::BitCast(hn::RebindToSigned<Floats>(), between)), hn::Set(d, 0x1p-31F)), d,
                blends + i);
      position = plus(position, stride);
      stride = plus(stride, growth);
    }
    for (int i = 0; i < count; i += kLanes) hn::StoreU(convolver.template sums<kLanes>(i), d, out + i);
  }
}

void resample(const float* source, const Sweep& sweep, const SincTable& table, float* out, int frames) {
  switch (table.taps()) {
    case 16:
      return resample_with<16>(source, sweep, table, out, frames);
    case 32:
      return resample_with<32>(source, sweep, table, out, frames);
    case 48:
      return resample_with<48>(source, sweep, table, out, frames);
    default:
      return resample_with<0>(source, sweep, table, out, frames);
  }
}

}  // namespace
}  // namespace sori::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sori {

HWY_EXPORT(resample);

void resample(const float* source, const Sweep& sweep, const SincTable& table, float* out, int frames) {
  HWY_DYNAMIC_DISPATCH(resample)(source, sweep, table, out, frames);
}

}  // namespace sori
#endif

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

// Walks a sweep, giving a vector of output frames at a time. Lanes run across taps; kTaps is 0 for a length known only
// at run time. Loads are what limits it, so addresses come from scalar arithmetic and one load brings four blends.
template <int kTaps>
class Convolver {
 public:
  HWY_INLINE Convolver(const float* source, const Sweep& sweep, const SincTable& table)
      : source_(source), rows_(table.rows()), taps_(table.taps()), row_shift_(32 - table.phase_bits()), sweep_(sweep) {
    // The bits of a position below its row, as a signed distance from the row's middle. They wrap as they should.
    const auto between = [&](std::uint64_t position) {
      return static_cast<std::uint32_t>(position << table.phase_bits());
    };
    const Words d;
    const auto frame = hn::Iota(d, 0);
    const auto glides = hn::ShiftRight<1>(hn::Sub(hn::Mul(frame, frame), frame));
    const auto step = hn::Set(d, between(sweep.step));
    const auto glide = hn::Set(d, between(static_cast<std::uint64_t>(sweep.glide)));
    blends_ = hn::Add(hn::Set(d, between(sweep.position) ^ 0x8000'0000),
                      hn::Add(hn::Mul(step, frame), hn::Mul(glide, glides)));
    stride_ = hn::Add(hn::Set(d, between(sweep.position_after(kLanes) - sweep.position)),
                      hn::Mul(glide, hn::Mul(frame, hn::Set(d, kLanes))));
    growth_ = hn::Mul(glide, hn::Set(d, kLanes * kLanes));
  }

  HWY_INLINE hn::Vec<Floats> next() {
    HWY_ALIGN float blends[kLanes];
    hn::Store(hn::ConvertTo(Floats(), hn::BitCast(hn::RebindToSigned<Floats>(), blends_)), Floats(), blends);
    blends_ = hn::Add(blends_, stride_);
    stride_ = hn::Add(stride_, growth_);
    return next_from<kLanes>(blends);
  }

 private:
  // Each 128-bit block gets the blends of the same few frames.
  static constexpr int kBlends = HWY_MIN(kLanes, 4);

  template <int kFrames>
  HWY_INLINE hn::Vec<Floats> next_from(const float* blends) {
    if constexpr (kFrames == kBlends) {
      return next_with<kBlends, 0>(hn::LoadDup128(Floats(), blends));
    } else {
      const auto a = next_from<kFrames / 2>(blends);
      const auto b = next_from<kFrames / 2>(blends + kFrames / 2);
      return fold<kFrames>(Floats(), a, b);
    }
  }

  template <int kFrames, int kLane>
  HWY_INLINE hn::Vec<Floats> next_with(hn::Vec<Floats> blends) {
    if constexpr (kFrames == 1) {
      return products(hn::Broadcast<kLane>(blends));
    } else {
      const auto a = next_with<kFrames / 2, kLane>(blends);
      const auto b = next_with<kFrames / 2, kLane + kFrames / 2>(blends);
      return fold<kFrames>(Floats(), a, b);
    }
  }

  HWY_INLINE hn::Vec<Floats> products(hn::Vec<Floats> blend) {
    const Floats d;
    const std::size_t taps = kTaps == 0 ? taps_ : kTaps;
    const float* samples = source_ + (sweep_.position >> 32);
    const float* row = rows_ + (static_cast<std::uint32_t>(sweep_.position) >> row_shift_) * 2 * taps;
    sweep_.position += sweep_.step;
    sweep_.step += static_cast<std::uint64_t>(sweep_.glide);
    auto sum = hn::Mul(hn::MulAdd(hn::Load(d, row + taps), blend, hn::Load(d, row)), hn::LoadU(d, samples));
    for (std::size_t i = kLanes; i < taps; i += kLanes) {
      const auto filter = hn::MulAdd(hn::Load(d, row + taps + i), blend, hn::Load(d, row + i));
      sum = hn::MulAdd(filter, hn::LoadU(d, samples + i), sum);
    }
    return sum;
  }

  const float* source_;
  const float* rows_;
  std::size_t taps_;
  int row_shift_;
  Sweep sweep_;
  hn::Vec<Words> blends_;
  hn::Vec<Words> stride_;
  hn::Vec<Words> growth_;
};

template <int kTaps>
HWY_NOINLINE void resample_with(const float* source, const Sweep& sweep, const SincTable& table, float* out,
                                int frames) {
  Convolver<kTaps> convolver(source, sweep, table);
  for (int i = 0; i < frames; i += kLanes) hn::StoreU(convolver.next(), Floats(), out + i);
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

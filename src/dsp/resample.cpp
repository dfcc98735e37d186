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
using Ints = hn::RebindToSigned<Floats>;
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

// Walks a sweep. Loads are what limits the convolvers, so addresses come from scalar arithmetic.
class Walk {
 public:
  struct Place {
    std::size_t frame;
    std::size_t row;
  };

  HWY_INLINE Walk(const Sweep& sweep, int phase_bits) : row_shift_(32 - phase_bits), sweep_(sweep) {
    // The bits of a position below its row, as a signed distance from the row's middle. They wrap as they should.
    const auto between = [&](std::uint64_t position) { return static_cast<std::uint32_t>(position << phase_bits); };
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

  HWY_INLINE Place next_place() {
    const Place place{sweep_.position >> 32, static_cast<std::uint32_t>(sweep_.position) >> row_shift_};
    sweep_.position += sweep_.step;
    sweep_.step += static_cast<std::uint64_t>(sweep_.glide);
    return place;
  }

  // How far each of the next vector of frames is from the middle of its row, in 2^-32 of a row.
  HWY_INLINE hn::Vec<Floats> next_blends() {
    const auto blends = hn::ConvertTo(Floats(), hn::BitCast(Ints(), blends_));
    blends_ = hn::Add(blends_, stride_);
    stride_ = hn::Add(stride_, growth_);
    return blends;
  }

 private:
  int row_shift_;
  Sweep sweep_;
  hn::Vec<Words> blends_;
  hn::Vec<Words> stride_;
  hn::Vec<Words> growth_;
};

// Gives a vector of output frames at a time. Lanes run across taps; kTaps is 0 for a length known only at run time.
template <class Sample, int kTaps>
class Convolver;

// Blends the taps, and then applies them. One load brings four blends.
template <int kTaps>
class Convolver<float, kTaps> {
 public:
  HWY_INLINE Convolver(const float* source, const Sweep& sweep, const SincTable& table)
      : source_(source), rows_(table.rows()), taps_(table.taps()), walk_(sweep, table.phase_bits()) {}

  HWY_INLINE hn::Vec<Floats> next() {
    HWY_ALIGN float blends[kLanes];
    hn::Store(walk_.next_blends(), Floats(), blends);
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
    const Walk::Place place = walk_.next_place();
    const float* samples = source_ + place.frame;
    const float* row = rows_ + place.row * 2 * taps;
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
  Walk walk_;
};

// Applies a row's taps and their slopes in integers, and then blends the two sums. That needs no conversion of the
// source, and a third of the loads.
template <int kTaps>
class Convolver<std::int16_t, kTaps> {
 public:
  HWY_INLINE Convolver(const std::int16_t* source, const Sweep& sweep, const SincTable& table)
      : source_(source),
        rows_(table.short_rows()),
        taps_(table.taps()),
        scales_(table.short_scales()),
        walk_(sweep, table.phase_bits()) {}

  HWY_INLINE hn::Vec<Floats> next() {
    const Floats d;
    const auto blends = hn::MulAdd(walk_.next_blends(), hn::Set(d, scales_.per_blend), hn::Set(d, scales_.slope));
    const Sums sums = sums_of<kLanes>();
    return hn::MulAdd(hn::ConvertTo(d, sums.slope), blends,
                      hn::Mul(hn::ConvertTo(d, sums.base), hn::Set(d, scales_.base)));
  }

 private:
  using Shorts = hn::CappedTag<std::int16_t, 2 * kLanes>;
  static constexpr std::size_t kRun = SincTable::kTapMultiple;
  // A vector that holds a run of taps and their slopes works out both sums in `base`, until the last fold parts them.
  static constexpr bool kTogether = hn::MaxLanes(Shorts()) == 2 * kRun;

  struct Sums {
    hn::Vec<Ints> base;
    hn::Vec<Ints> slope;
  };

  template <int kFrames, class D = Ints>
  HWY_INLINE Sums sums_of() {
    if constexpr (kFrames == 1) {
      return products();
    } else {
      const Sums a = sums_of<kFrames / 2>();
      const Sums b = sums_of<kFrames / 2>();
      if constexpr (kTogether && kFrames == kLanes) {
        return {ConcatLowerLower(D(), b.base, a.base), ConcatUpperUpper(D(), b.base, a.base)};
      } else {
        return {fold<kFrames>(D(), a.base, b.base), fold<kFrames>(D(), a.slope, b.slope)};
      }
    }
  }

  template <class D = Shorts>
  HWY_INLINE Sums products() {
    const D d;
    const std::size_t taps = kTaps == 0 ? taps_ : kTaps;
    const Walk::Place place = walk_.next_place();
    const std::int16_t* samples = source_ + place.frame;
    const std::int16_t* row = rows_ + place.row * 2 * taps;
    Sums sums{hn::Zero(Ints()), hn::Zero(Ints())};
    Sums rests = sums;
    for (std::size_t run = 0; run < taps; run += kRun) {
      if constexpr (kTogether) {
        const auto some = ZeroExtendVector(d, hn::LoadU(hn::Half<D>(), samples + run));
        sums.base = ReorderWidenMulAccumulate(Ints(), ConcatLowerLower(d, some, some), hn::Load(d, row + 2 * run),
                                              sums.base, rests.base);
      } else {
        for (std::size_t i = 0; i < kRun; i += hn::MaxLanes(d)) {
          const auto some = hn::LoadU(d, samples + run + i);
          const std::int16_t* const at = row + 2 * run + i;
          sums = {ReorderWidenMulAccumulate(Ints(), some, hn::Load(d, at), sums.base, rests.base),
                  ReorderWidenMulAccumulate(Ints(), some, hn::Load(d, at + kRun), sums.slope, rests.slope)};
        }
      }
    }
    return {hn::RearrangeToOddPlusEven(sums.base, rests.base), hn::RearrangeToOddPlusEven(sums.slope, rests.slope)};
  }

  const std::int16_t* source_;
  const std::int16_t* rows_;
  std::size_t taps_;
  SincTable::ShortScales scales_;
  Walk walk_;
};

template <int kTaps, class Sample>
HWY_NOINLINE void resample_with(const Sample* source, const Sweep& sweep, const SincTable& table, float* out,
                                int frames) {
  Convolver<Sample, kTaps> convolver(source, sweep, table);
  for (int i = 0; i < frames; i += kLanes) hn::StoreU(convolver.next(), Floats(), out + i);
}

template <class Sample>
HWY_INLINE void resample_any(const Sample* source, const Sweep& sweep, const SincTable& table, float* out, int frames) {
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

void resample_float(const float* source, const Sweep& sweep, const SincTable& table, float* out, int frames) {
  resample_any(source, sweep, table, out, frames);
}

void resample_16(const std::int16_t* source, const Sweep& sweep, const SincTable& table, float* out, int frames) {
  resample_any(source, sweep, table, out, frames);
}

}  // namespace
}  // namespace sori::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sori {

HWY_EXPORT(resample_float);
HWY_EXPORT(resample_16);

void resample(const float* source, const Sweep& sweep, const SincTable& table, float* out, int frames) {
  HWY_DYNAMIC_DISPATCH(resample_float)(source, sweep, table, out, frames);
}

void resample(const std::int16_t* source, const Sweep& sweep, const SincTable& table, float* out, int frames) {
  HWY_DYNAMIC_DISPATCH(resample_16)(source, sweep, table, out, frames);
}

}  // namespace sori
#endif

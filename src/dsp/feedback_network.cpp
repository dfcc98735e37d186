#include "dsp/feedback_network.hpp"

#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "dsp/feedback_network.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace sori::fx::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, 16>;
using Vector = hn::Vec<Floats>;
constexpr int kLanes = static_cast<int>(hn::MaxLanes(Floats()));

constexpr int kScanSteps = std::bit_width(unsigned{kLanes}) - 1;

// These signs (a bent function) correlate equally little with every row of the matrix.
constexpr bool flips(int line) { return ((line & 3) == 3) != ((line & 12) == 12); }

void scatter(const PerLine<const float*>& in, const PerLine<float*>& out) {
  const Floats d;
  for (int i = 0; i < kBlockFrames; i += kLanes) {
    Vector v[kNetworkLines];
    HWY_UNROLL(16)
    for (int n = 0; n < kNetworkLines; ++n)
      v[n] = hn::Mul(hn::LoadU(d, in[n] + i), hn::Set(d, flips(n) ? -0.25F : 0.25F));
    HWY_UNROLL(4)
    for (int level = 0; level < 4; ++level) {
      HWY_UNROLL(16)
      for (int n = 0; n < kNetworkLines; ++n) {
        const int other = n | 1 << level;
        if (other == n) continue;
        const Vector sum = hn::Add(v[n], v[other]);
        v[other] = hn::Sub(v[n], v[other]);
        v[n] = sum;
      }
    }
    HWY_UNROLL(16)
    for (int n = 0; n < kNetworkLines; ++n) hn::Store(v[n], d, out[n] + i);
  }
}

// The recursion is a prefix scan: each step adds what lies twice as many lanes back as the step before did.
void absorb(const float* in, Absorber& absorber, float* out) {
  const Floats d;
  const hn::RebindToSigned<Floats> ints;
  const Vector lane = hn::Iota(d, 0);
  const auto last_lane = hn::IndicesFromVec(d, hn::Set(ints, kLanes - 1));
  Vector weights[kScanSteps + 1];
  float power = absorber.pole;
  for (int s = 0; s < kScanSteps; ++s, power *= power) {
    weights[s] = hn::IfThenZeroElse(hn::FirstN(d, 1 << s), hn::Set(d, power));
  }
  const auto scan = [&](Vector v) HWY_ATTR {
    HWY_UNROLL(4)
    for (int s = 0; s < kScanSteps; ++s) {
      const auto back = hn::And(hn::Iota(ints, kLanes - (1 << s)), hn::Set(ints, kLanes - 1));
      v = hn::MulAdd(hn::TableLookupLanes(v, hn::IndicesFromVec(d, back)), weights[s], v);
    }
    return v;
  };
  const Vector of_last = scan(hn::IfThenElseZero(hn::FirstN(d, 1), hn::Set(d, absorber.pole)));
  const float through = 1 - absorber.pole;
  const Vector step = hn::Set(d, through * absorber.gain.step());
  const Vector first_gains = hn::MulAdd(lane, step, hn::Set(d, through * absorber.gain.from));
  Vector last = hn::Set(d, absorber.last);
  for (int i = 0; i < kBlockFrames; i += kLanes) {
    const Vector gain = hn::MulAdd(hn::Set(d, static_cast<float>(i)), step, first_gains);
    const Vector y = hn::MulAdd(last, of_last, scan(hn::Mul(hn::LoadU(d, in + i), gain)));
    hn::Store(y, d, out + i);
    last = hn::TableLookupLanes(y, last_lane);
  }
  absorber.last = hn::GetLane(last);
}

void rotate_and_add(PerLine<Row>& rows, const std::array<Rotation, kNetworkLines / 2>& rotations,
                    const PerLine<const float*>& fresh) {
  const Floats d;
  for (int n = 0; n < kNetworkLines; n += 2) {
    const Rotation rotation = rotations[n / 2];
    const float* fresh_a = fresh[n];
    const float* fresh_b = fresh[n + 1];
    for (int i = 0; i < kBlockFrames; i += kLanes) {
      const Vector times = hn::Add(hn::Iota(d, 0), hn::Set(d, static_cast<float>(i)));
      const Vector cosine = hn::MulAdd(times, hn::Set(d, rotation.cosine.step()), hn::Set(d, rotation.cosine.from));
      const Vector sine = hn::MulAdd(times, hn::Set(d, rotation.sine.step()), hn::Set(d, rotation.sine.from));
      const Vector a = hn::Load(d, rows[n].data() + i);
      const Vector b = hn::Load(d, rows[n + 1].data() + i);
      hn::Store(hn::MulAdd(a, cosine, hn::NegMulAdd(b, sine, hn::LoadU(d, fresh_a + i))), d, rows[n].data() + i);
      hn::Store(hn::MulAdd(b, cosine, hn::MulAdd(a, sine, hn::LoadU(d, fresh_b + i))), d, rows[n + 1].data() + i);
    }
  }
}

}  // namespace
}  // namespace sori::fx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sori::fx {

HWY_EXPORT(scatter);
HWY_EXPORT(absorb);
HWY_EXPORT(rotate_and_add);

void scatter(const PerLine<const float*>& in, const PerLine<float*>& out) { HWY_DYNAMIC_DISPATCH(scatter)(in, out); }

void absorb(const float* in, Absorber& absorber, float* out) { HWY_DYNAMIC_DISPATCH(absorb)(in, absorber, out); }

void rotate_and_add(PerLine<Row>& rows, const std::array<Rotation, kNetworkLines / 2>& rotations,
                    const PerLine<const float*>& fresh) {
  HWY_DYNAMIC_DISPATCH(rotate_and_add)(rows, rotations, fresh);
}

}  // namespace sori::fx
#endif

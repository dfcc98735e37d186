#include <cmath>
#include <complex>
#include <functional>
#include <numbers>

#include "effects/analysis.hpp"
#include "effects/effect_rig.hpp"

namespace sori::test {
namespace {

using Complex = std::complex<double>;
// An analogue prototype: its gain at s, for a filter at 1 radian a second.
using Prototype = std::function<Complex(Complex)>;

double prototype_db(const Prototype& prototype, double at_hz, double filter_hz, int rate) {
  const auto warped = [rate](double hz) { return std::tan(std::numbers::pi * hz / rate); };
  return decibels(std::abs(prototype({0, warped(at_hz) / warped(filter_hz)})));
}

Prototype bell(double gain_db, double q) {
  return [a = std::pow(10, gain_db / 40), q](Complex s) {
    return (s * s + s * a / q + 1.0) / (s * s + s / (a * q) + 1.0);
  };
}

Prototype low_shelf(double gain_db) {
  return [a = std::pow(10, gain_db / 40)](Complex s) {
    return a * (s * s + std::sqrt(2 * a) * s + a) / (a * s * s + std::sqrt(2 * a) * s + 1.0);
  };
}

void expect_response(const BuiltinEffect& effect, int rate, const std::function<double(double hz)>& expected_db) {
  const Samples response = EffectRig(effect, rate).run_mono(impulse(0.7, rate));
  for (int third = 0; 20 * std::exp2(third / 3.0) < 0.48 * rate; ++third) {
    const double hz = 20 * std::exp2(third / 3.0);
    if (expected_db(hz) < -70) continue;
    EXPECT_NEAR(response_db(response, hz, rate), expected_db(hz), 0.02) << effect.type << ", " << hz << " of " << rate;
  }
}

TEST(Filters, FollowTheirAnaloguePrototypes) {
  for (const int rate : {8'000, 44'100, 192'000}) {
    for (const float hz : {30.0F, 1000.0F, 3500.0F}) {
      for (const float q : {0.5F, 4.0F}) {
        const auto expect = [&](const BuiltinEffect& effect, const Prototype& numerator) {
          const Prototype whole = [&](Complex s) { return numerator(s) / (s * s + s / double{q} + 1.0); };
          expect_response(effect, rate, [&](double at) { return prototype_db(whole, at, hz, rate); });
        };
        expect(LowPass{hz, q}, [](Complex) { return 1.0; });
        expect(HighPass{hz, q}, [](Complex s) { return s * s; });
        expect(BandPass{hz, q}, [&](Complex s) { return s / double{q}; });
      }
    }
  }
}

TEST(Filters, AreThreeDecibelsDownAtTheirFrequency) {
  for (const float hz : {20.0F, 3000.0F, 20'000.0F}) {
    EXPECT_NEAR(response_db(EffectRig(LowPass{hz}).run_mono(impulse(0.5)), hz), -3.01, 0.01);
    EXPECT_NEAR(response_db(EffectRig(HighPass{hz}).run_mono(impulse(0.5)), hz), -3.01, 0.01);
  }
}

TEST(Filters, ALowPassAboveHalfTheRateLetsSoundThrough) {
  EXPECT_NEAR(response_db(EffectRig(LowPass{20'000}, 8000).run_mono(impulse(0.5, 8000)), 3000, 8000), 0, 0.01);
}

TEST(Filters, TreatEveryChannelAlikeAndApart) {
  Channels input;
  for (int c = 0; c < kMaxChannels; ++c) input.push_back(noise(1000, c + 1));
  const Channels output = EffectRig(LowPass{500}).run(input);
  for (int c = 0; c < kMaxChannels; ++c) EXPECT_EQ(output[c], EffectRig(LowPass{500}).run_mono(input[c]));
}

TEST(Eq, IsTheProductOfItsShelvesAndBells) {
  for (const int rate : {22'050, 48'000, 192'000}) {
    expect_response(Eq{80, 9, 250, -12, 2, 1200, 24, 8, 4000, -3, 0.5F, 9000, -15}, rate, [&](double hz) {
      const Prototype high_shelf = [](Complex s) { return low_shelf(-15)(1.0 / s); };
      return prototype_db(low_shelf(9), hz, 80, rate) + prototype_db(bell(-12, 2), hz, 250, rate) +
             prototype_db(bell(24, 8), hz, 1200, rate) + prototype_db(bell(-3, 0.5), hz, 4000, rate) +
             prototype_db(high_shelf, hz, 9000, rate);
    });
  }
}

TEST(Eq, ChangesNoBitWhenFlat) { EXPECT_EQ(EffectRig(Eq{}).run_mono(noise(1000)), noise(1000)); }

}  // namespace
}  // namespace sori::test

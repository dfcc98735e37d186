#include <algorithm>
#include <cmath>

#include "effects/effect_rig.hpp"

namespace sori::test {
namespace {

double settled_db(const Compressor& compressor, double input_db) {
  const Samples output = EffectRig(compressor).run_mono(sine(997, 0.3, kRate, std::pow(10, input_db / 20)));
  return decibels(fit_sine(during(output, 0.2, 0.3), 997).amplitude);
}

TEST(Compressor, SettlesOnItsCurve) {
  for (const float ratio : {1.0F, 2.0F, 4.0F, 100.0F}) {
    for (const double input_db : {-40, -20, -12, 0, 12}) {
      EXPECT_NEAR(settled_db({.threshold_db = -20, .ratio = ratio, .knee_db = 0, .makeup_db = 3}, input_db),
                  std::min(input_db, -20 + (input_db + 20) / ratio) + 3, 0.1);
    }
  }
}

TEST(Compressor, RoundsItsKnee) {
  const Compressor soft{.threshold_db = -20, .ratio = 4, .knee_db = 12};
  EXPECT_NEAR(settled_db(soft, -26), -26, 0.05);
  EXPECT_NEAR(settled_db(soft, -20), -20 - 0.75 * 6 * 6 / 24, 0.05);
  EXPECT_NEAR(settled_db(soft, -14), -18.5, 0.05);
}

TEST(Compressor, TakesItsAttackAndReleaseTimesFromTheSideChain) {
  for (const int rate : {8'000, 48'000, 192'000}) {
    EffectRig rig(Compressor{.threshold_db = -20, .ratio = 2, .knee_db = 0, .attack = 0.02F, .release = 0.2F}, rate);
    const Samples quiet = constant(0.01F, 0.4, rate);
    const auto reduction_db = [&](const Channels& out, double time) {
      return -decibels(out[0][std::lround(time * rate)] / 0.01);
    };
    const Channels attack = rig.run({quiet}, {constant(1, 0.4, rate)});
    EXPECT_NEAR(reduction_db(attack, 0.02), 10 * (1 - std::exp(-1)), 0.05);
    EXPECT_NEAR(reduction_db(attack, 0.39), 10, 0.01);
    // The two time constants are in series.
    const Channels release = rig.run({quiet}, {constant(0, 0.4, rate)});
    EXPECT_NEAR(reduction_db(release, 0.2), 10 * (0.2 * std::exp(-1) - 0.02 * std::exp(-10)) / 0.18, 0.05);
  }
}

TEST(Compressor, GivesAllChannelsOneGain) {
  const Channels output = EffectRig(Compressor{}).run({constant(1, 0.1), constant(0.01F, 0.1)});
  EXPECT_LT(output[0].back(), 0.3);
  EXPECT_FLOAT_EQ(output[1].back(), output[0].back() * 0.01F);
}

TEST(Compressor, ReleasesWhileItSleeps) {
  EffectRig rig(Compressor{});
  rig.run_mono(constant(1, 0.1));
  rig.skip(1000);
  EXPECT_NEAR(rig.run_mono(constant(0.01F, 0.01))[0], 0.01, 1e-6);
}

TEST(LimiterEffect, OnlyDelaysWhatIsUnderTheCeiling) {
  const Samples input = noise(2000);
  const Samples output = EffectRig(PeakLimiter{}).run_mono(input);
  EXPECT_TRUE(std::equal(output.begin() + kEffectFrames, output.end(), input.begin()));
}

TEST(LimiterEffect, HoldsALoudToneAtTheCeilingUndistorted) {
  const Samples output = EffectRig(PeakLimiter{.ceiling = 0.25F, .gain = 16}).run_mono(sine(60, 0.5));
  EXPECT_LE(peak(output), 0.25);
  const SineFit fit = fit_sine(during(output, 0.2, 0.5), 60);
  EXPECT_GT(fit.amplitude, 0.24);
  EXPECT_GT(fit.sinad_db, 60);
}

}  // namespace
}  // namespace sori::test

// Delay, chorus and distortion.

#include <algorithm>
#include <cmath>
#include <numbers>

#include "effects/analysis.hpp"
#include "effects/effect_rig.hpp"

namespace sori::test {
namespace {

std::ptrdiff_t loudest_frame(const Samples& samples) { return std::ranges::max_element(samples) - samples.begin(); }

TEST(Delay, EchoesExactlyAtAnyLength) {
  for (const int frames : {1, 50, 128, 200, 257, 12'000}) {
    Samples expected(40'000);
    for (int i = frames, echo = 0; i < 40'000; i += frames) expected[i] = std::ldexp(1.0F, echo--);
    const Delay delay{.time = static_cast<float>(frames) / kRate, .feedback = 0.5F, .mix = 1};
    EXPECT_LT(max_difference(EffectRig(delay).run_mono(impulse(40'000.0 / kRate)), expected), 1e-7) << frames;
  }
}

TEST(Delay, KeepsEverySampleAtItsLongestTime) {
  const Samples input = noise(16 * 8000);
  const Samples output = EffectRig(Delay{.time = 5, .feedback = 0, .mix = 1}, 8000).run_mono(input);
  EXPECT_EQ(during(output, 5, 16, 8000), during(input, 0, 11, 8000));
}

TEST(Delay, InBeatsFollowsTheTempo) {
  EffectRig rig(Delay{.beats = 0.75F, .feedback = 0, .mix = 1});
  EXPECT_EQ(loudest_frame(rig.run_mono(impulse(1))), 18'000);
  rig.bpm = 90;
  EXPECT_EQ(loudest_frame(rig.run_mono(impulse(1))), 24'000);
  rig.bpm = 5;
  rig.skip(1);
  EXPECT_EQ(loudest_frame(rig.run_mono(impulse(5))), 9 * kRate / 2);
}

TEST(Delay, PingPongTakesTurnsBetweenTheSides) {
  const Channels output =
      EffectRig(Delay{.time = 0.01F, .feedback = 0.5F, .ping_pong = 1, .mix = 1}).run({impulse(0.1), impulse(0.1)});
  for (int echo = 1; echo < 5; ++echo) {
    EXPECT_NEAR(output[1 - echo % 2][480 * echo], std::ldexp(std::numbers::sqrt2, 1 - echo), 1e-6);
    EXPECT_EQ(output[echo % 2][480 * echo], 0);
  }
}

TEST(Delay, DampingDullsEachRepeat) {
  const Samples output =
      EffectRig(Delay{.time = 0.1F, .feedback = 0.5F, .damping = 1, .mix = 1}).run_mono(impulse(0.3));
  EXPECT_NEAR(response_db(during(output, 0.2, 0.3), 20), -6.02, 0.05);
  EXPECT_NEAR(response_db(during(output, 0.2, 0.3), 500), -9.03, 0.05);
}

TEST(Chorus, BendsThePitchAsFarAsDepthAndRateSay) {
  const Samples output = EffectRig(Chorus{.rate = 2, .depth = 1, .mix = 1}).run_mono(sine(4000, 1.5));
  const std::vector<double> powers = power_spectrum(during(output, 0.5, 1.5));
  const auto power_between = [&](int least_hz, int most_hz) {
    double sum = 0;
    for (int bin = 0; bin < std::ssize(powers); ++bin) {
      if (std::abs(bin - 4000) >= least_hz && std::abs(bin - 4000) < most_hz) sum += powers[bin];
    }
    return sum;
  };
  // 4 kHz * 2π * 2 Hz * 4 ms is 201 Hz, and a sine spends a third of its time within half of its swing.
  EXPECT_NEAR(power_between(0, 100) / power_between(0, kRate), 1.0 / 3, 0.1);
  EXPECT_LT(power_between(240, kRate) / power_between(0, kRate), 1e-4);
}

TEST(Chorus, WidensAMonoSoundAndKeepsItsLevel) {
  const Samples mono = EffectRig(LowPass{8000}).run_mono(noise(kRate));
  const Channels wide = EffectRig(Chorus{.mix = 1}).run({mono, mono});
  EXPECT_LT(correlation(wide[0], wide[1]), 0.1);
  EXPECT_NEAR(decibels(rms(wide[0]) / rms(mono)), 0, 0.5);
  const Channels narrow = EffectRig(Chorus{.width = 0}).run({mono, mono});
  EXPECT_EQ(narrow[0], narrow[1]);
}

TEST(Distortion, FollowsItsCurve) {
  for (const float level : {-1.0F, 0.01F, 0.1F, 0.5F}) {
    const double x = 10 * level;
    EXPECT_NEAR(EffectRig(Distortion{.drive_db = 20, .volume = 1}).run_mono(constant(level, 0.01)).back(),
                x / std::sqrt(1 + x * x), 1e-4);
  }
}

TEST(Distortion, KeepsAliasesFarBelowItsHarmonics) {
  for (const auto& [hz, drive_db, most_db] :
       {std::tuple(1010, 18.0F, -80), {1010, 36.0F, -65}, {4990, 18.0F, -60}, {4990, 48.0F, -40}}) {
    const Samples output = EffectRig(Distortion{.drive_db = drive_db, .tone = 24'000}).run_mono(sine(hz, 0.2));
    const std::vector<double> powers = power_spectrum(during(output, 0.1, 0.2));
    double aliases = 0;
    for (int bin = 1; bin < 1800; ++bin) aliases += bin % (hz / 10) == 0 ? 0 : powers[bin];
    EXPECT_LT(10 * std::log10(aliases / powers[hz / 10]), most_db) << hz << " Hz, " << drive_db << " dB";
    EXPECT_GT(powers[3 * hz / 10] / powers[hz / 10], 0.01);
  }
}

TEST(Distortion, MixesWithTheDrySignalWithoutCombing) {
  Samples faint = impulse(0.1);
  faint[0] = 0.001F;
  const Samples response =
      EffectRig(Distortion{.drive_db = 0, .tone = 24'000, .volume = 1, .mix = 0.5F}).run_mono(faint);
  for (int hz = 500; hz <= 12'000; hz += 500) EXPECT_NEAR(response_db(response, hz), -60, 0.5) << hz;
}

TEST(Lfe, IsLeftDryByChorusAndDistortion) {
  const Channels input(6, sine(50, 0.1));
  EXPECT_EQ(EffectRig(Chorus{}).run(input)[3], input[3]);
  const Samples lfe = EffectRig(Distortion{}).run(input)[3];
  EXPECT_TRUE(std::equal(lfe.begin() + 15, lfe.end(), input[3].begin()));
}

}  // namespace
}  // namespace sori::test

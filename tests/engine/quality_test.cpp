// The resampler and the limiter, as heard through the engine.

#include <cmath>

#include "support/rig.hpp"

namespace sori::test {
namespace {

// The steady part of a tone played through the engine.
Samples played(Rig& rig, int rate, float pitch, double hz, bool as_16_bits = false) {
  const Samples tone = sine(hz, 0.25 * pitch + 0.01, rate);
  std::vector<std::int16_t> whole;
  for (const float sample : tone) whole.push_back(static_cast<std::int16_t>(std::lrint(sample * 32'768)));
  const Sound sound = as_16_bits ? rig.engine.load_pcm(whole, {rate, 1}).value() : rig.load(tone, {rate, 1});
  rig.engine.play(sound, {.pitch = pitch, .pan = -1});
  rig.run(100ms);
  Samples out = rig.left(50ms);
  rig.engine.unload(sound);
  return out;
}

constexpr std::array kRates{4000,   8000,   11'025, 16'000, 22'050,  32'000,
                            44'100, 48'000, 88'200, 96'000, 176'400, 192'000};

TEST(Resampler, MeetsItsFiguresAtEveryRate) {
  Rig rig;
  for (const int rate : kRates) {
    for (const float pitch : {1.0F, 1.2F}) {
      for (const double wanted : {1000, 5000, 10'000, 15'000}) {
        const double hz = std::min(wanted, 0.4 * rate);
        for (const bool as_16_bits : {false, true}) {
          SCOPED_TRACE(testing::Message()
                       << rate << " Hz source, pitch " << pitch << ", " << hz << " Hz, 16-bit " << as_16_bits);
          const SineFit fit = fit_sine(played(rig, rate, pitch, hz, as_16_bits), hz * pitch);
          EXPECT_GT(fit.sinad_db, hz > 10'000 ? 75 : 85);
          EXPECT_NEAR(decibels(fit.amplitude / 0.5), 0, 0.5);
        }
      }
    }
  }
}

TEST(Resampler, StopsWhatWouldAlias) {
  Rig rig;
  for (const int rate : {44'100, 48'000, 96'000, 192'000}) {
    for (const float pitch : {1.5F, 2.0F, 5.0F, 16.0F}) {
      EXPECT_LT(decibels(rms(played(rig, rate, pitch, 18'000)) / (0.5 * kCentre)), -65) << rate << ", " << pitch;
    }
  }
}

TEST(Resampler, IsCleanFromASixteenthToSixteenTimesThePitch) {
  Rig rig;
  for (const int rate : kRates) {
    for (const float pitch : {1.0F / 16, 0.3F, 0.77F, 2.0F, 3.3F, 16.0F}) {
      const double hz = std::min(0.3 * rate, 9000.0 / pitch);
      const SineFit fit = fit_sine(played(rig, rate, pitch, hz), hz * pitch);
      EXPECT_GT(fit.sinad_db, 80) << rate << " Hz source, pitch " << pitch;
      EXPECT_NEAR(fit.amplitude, 0.5, 0.01) << rate << " Hz source, pitch " << pitch;
    }
  }
}

TEST(Resampler, LeavesNoSeamInALoop) {
  Rig rig;
  rig.engine.play(rig.load(sine(4410, 100.0 / 44'100, 44'100), {44'100, 1}), {.pitch = 1.25F, .pan = -1, .loop = true});
  rig.run(10ms);
  EXPECT_GT(fit_sine(rig.left(200ms), 4410 * 1.25).sinad_db, 85);
}

TEST(Limiter, LeavesAToneUnderTheCeilingAloneAndHoldsALoudOne) {
  Rig rig;
  const Samples quiet = sine(440, 2, kRate, 0.99);
  rig.play(quiet, {.pan = -1});
  rig.play(sine(440, 0.25, kRate, 1), {.volume = 3, .pan = -1, .at = 24'000});
  const Samples out = rig.left(2s);
  EXPECT_EQ(max_difference(std::span(out).first(24'000 - 144), std::span(quiet).first(24'000 - 144)), 0);
  EXPECT_LE(peak(out), 1);
  EXPECT_GT(peak(std::span(out).subspan(30'000, 1000)), 0.9);
  EXPECT_EQ(max_difference(std::span(out).subspan(48'000), std::span(quiet).subspan(48'000)), 0);
}

TEST(Limiter, DoesNotDistortASteadyTone40DbOver) {
  for (const double hz : {20, 50, 440, 5000, 15'000}) {
    Rig rig;
    rig.play(sine(hz, 1, kRate, 1), {.volume = 100, .pan = -1});
    EXPECT_LE(peak(rig.left(300ms)), 1);
    const Samples out = rig.left(500ms);
    EXPECT_THAT(peak(out), testing::AllOf(testing::Gt(0.8), testing::Le(1))) << hz;
    EXPECT_GT(fit_sine(out, hz).sinad_db, 50) << hz;
  }
}

TEST(Limiter, ScalesSpikesInsteadOfClippingThem) {
  Rig rig;
  Samples spikes = noise(kRate, 3, 1);
  for (float& sample : spikes) sample = std::pow(sample, 201.0F) * 50;
  // The quiet side shows the gain that was applied.
  rig.engine.play(rig.load(interleave({spikes, constant(0.5F, 1)}), {.channels = 2}));
  const Samples out = rig.run(1s);
  EXPECT_LE(peak(out), 1);
  for (std::size_t i = 0; i < spikes.size(); ++i) ASSERT_NEAR(out[2 * i], spikes[i] * out[2 * i + 1] * 2, 1e-4) << i;
}

}  // namespace
}  // namespace sori::test

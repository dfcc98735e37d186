// Levels, spectrum and waveform.

#include "buses/test_effects.hpp"

namespace sori::test {
namespace {

using testing::Each;
using testing::HasSubstr;

TEST(Meter, ReadsPeakAndRmsOfEachChannelInEveryLayout) {
  for (int channels = 1; channels <= kMaxChannels; ++channels) {
    Rig rig({.channels = channels});
    Meter meter = rig.engine.meter(rig.engine.bus("sfx"));
    std::vector<Samples> tones;
    double power = 0;
    for (int c = 1; c <= channels; ++c) {
      tones.push_back(sine(1000, 1, kRate, 0.1 * c));
      power += 0.01 * c * c / 2 / channels;
    }
    rig.engine.play(rig.load(interleave(tones), {.channels = channels}));
    rig.run(900ms);
    const Levels levels = meter.levels();
    ASSERT_EQ(levels.channels, channels);
    for (int c = 0; c < channels; ++c) {
      EXPECT_NEAR(levels.channel_peak[c], 0.1 * (c + 1), 1e-6);
      EXPECT_NEAR(levels.channel_rms[c], 0.1 * (c + 1) / std::sqrt(2), 1e-6);
    }
    EXPECT_NEAR(levels.peak, 0.1 * channels, 1e-6);
    EXPECT_NEAR(levels.rms, std::sqrt(power), 1e-6);
  }
}

TEST(Meter, HoldsAPeakUntilItIsReadHoweverLate) {
  MonoRig rig;
  Meter meter = rig.engine.meter(rig.sfx);
  rig.play({-0.75F});
  rig.run(30s);
  EXPECT_EQ(meter.levels().peak, 0.75F);
  EXPECT_EQ(meter.levels().peak, 0.75F);
  EXPECT_EQ(meter.levels().rms, 0);
  rig.run(10ms);
  EXPECT_EQ(meter.levels().peak, 0);
}

TEST(Meter, SeesItsOwnBusAfterEffectsAndVolumeAndMasterAfterTheLimiter) {
  MonoRig rig;
  Meter sfx = rig.engine.meter(rig.sfx);
  Meter music = rig.engine.meter(rig.engine.bus("music"));
  Meter master = rig.engine.meter(rig.master);
  rig.add(std::make_unique<Gain>(4));
  rig.engine.set_volume(rig.sfx, 2);
  rig.hum();
  const Samples out = rig.run(100ms);
  EXPECT_EQ(sfx.levels().peak, 4);
  EXPECT_EQ(music.levels().peak, 0);
  EXPECT_EQ(master.levels().peak, peak(out));
}

TEST(Meter, CanBeStartedAndDroppedWhilePlayingWithoutBeingHeard) {
  MonoRig rig;
  const Samples input = sine(300, 0.3);
  rig.play(input);
  Samples out = rig.run(100ms);
  {
    Meter meter = rig.engine.meter(rig.sfx);
    append(out, rig.run(100ms));
    EXPECT_NEAR(meter.levels().peak, 0.5, 1e-3);
  }
  append(out, rig.run(100ms));
  EXPECT_THAT(out, Follows(input, 1e-6));
}

TEST(Meter, WaveformEndsOnTheLastFrameRendered) {
  Rig rig;
  Meter meter = rig.engine.meter(rig.engine.bus("sfx"));
  rig.engine.play(rig.load(noise(200'000), {.channels = 2}));
  for (const Frame frames : {20'001, 17'000, 33'333}) {
    const Samples out = rig.run_frames(frames);
    const auto last = std::span(out).last(2 * kMaxMeterFrames);
    EXPECT_EQ(meter.waveform(kMaxMeterFrames, 1), channel(last, 1));
    EXPECT_EQ(meter.waveform(3).back(), (last.back() + last[last.size() - 2]) / 2);
  }
}

TEST(Meter, SpectrumShowsEachToneInItsBinAtItsAmplitude) {
  for (const int bins : {256, 1000, 8192}) {
    MonoRig rig;
    Meter meter = rig.engine.meter(rig.master);
    const double bin_hz = kRate / 2.0 / bins;
    rig.play(sine(20 * bin_hz, 1, kRate, 0.5));
    rig.play(sine(200 * bin_hz, 1, kRate, 0.01));
    rig.hum(0.125F);
    rig.run(500ms);
    Samples spectrum = meter.spectrum(bins);
    ASSERT_EQ(std::ssize(spectrum), bins);
    EXPECT_NEAR(spectrum[0], 0.125, 1e-5);
    EXPECT_NEAR(spectrum[20], 0.5, 1e-5);
    EXPECT_NEAR(spectrum[200], 0.01, 1e-5);
    EXPECT_LT(peak(std::span(spectrum).subspan(22, 177)), 1e-5);
  }
}

TEST(Meter, BandsShowEachToneInItsBandAtItsAmplitude) {
  for (const int rate : {22'050, 48'000, 192'000}) {
    Rig rig({.rate = rate, .channels = 1});
    Meter meter = rig.engine.meter(rig.engine.bus("master"));
    rig.engine.play(rig.load(sine(143, 0.3, rate, 0.5), {.rate = rate}));
    rig.engine.play(rig.load(sine(4567, 0.3, rate, 0.1), {.rate = rate}));
    rig.run(200ms);
    // Octaves from 100 Hz, the last of which is past what 22,050 Hz can hold.
    EXPECT_THAT(meter.bands(8, 100, 25'600), Follows(Samples{0.5F, 0, 0, 0, 0, 0.1F, 0, 0}, 0.004)) << rate;
  }
}

TEST(Meter, SurvivesSillyRequestsAndItsEngine) {
  Meter meter;
  EXPECT_THAT(meter.spectrum(16), Each(0));
  {
    MonoRig rig;
    EXPECT_EQ(rig.engine.meter({}).levels().peak, 0);
    EXPECT_THAT(rig.log(), testing::ElementsAre(HasSubstr("meter: the bus is not one of this engine")));
    meter = rig.engine.meter(rig.sfx);
    rig.hum();
    rig.run(100ms);
  }
  EXPECT_EQ(meter.levels().peak, 0.5F);
  EXPECT_EQ(meter.spectrum(-1).size(), 8U);
  EXPECT_EQ(std::ssize(meter.waveform(1 << 30)), kMaxMeterFrames);
  EXPECT_THAT(meter.waveform(10, 7), Each(0));
  EXPECT_TRUE(meter.bands(0).empty());
  EXPECT_TRUE(meter.bands(8, NAN, 100).empty());
  EXPECT_EQ(meter.bands(8, 1e-30F, 1e30F).size(), 8U);
}

}  // namespace
}  // namespace sori::test

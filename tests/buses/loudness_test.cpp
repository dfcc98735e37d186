// The tone cases of EBU Tech 3341 and 3342, played through an engine.

#include <numbers>

#include "buses/test_effects.hpp"

namespace sori::test {
namespace {

struct Stretch {
  double dbfs;
  double seconds;
};

// Plays a 1 kHz tone in both channels, at one level after another.
class ToneRig : public Rig {
 public:
  void play_tones(
      const std::vector<Stretch>& stretches, const std::function<void()>& after_each = [] {}) {
    for (const auto& [dbfs, seconds] : stretches) {
      const Frame frames = engine.to_frames(Seconds(seconds));
      engine.play(
          tone_,
          {.volume = db_to_gain(static_cast<float>(dbfs)), .loop_count = static_cast<int>(frames / 48), .at = end_});
      end_ += frames;
    }
    while (engine.frame() + kEffectFrames < end_) {
      run_frames(std::min<Frame>(4800, end_ - engine.frame()));
      after_each();
    }
  }

  LoudnessMeter meter = engine.loudness_meter(engine.bus("master"));

 private:
  const Samples cycle_ = sine(1000, 0.001, kRate, 1);
  Sound tone_ = load(interleave({cycle_, cycle_}), {.channels = 2}, {.settings = {.overlap_gain = 1}});
  Frame end_ = 0;
};

TEST(Tech3341, SteadyTones) {
  for (const double level : {-23.0, -33.0}) {
    ToneRig rig;
    rig.play_tones({{level, 20}});
    const Loudness loudness = rig.meter.read();
    EXPECT_NEAR(loudness.momentary_lufs, level, 0.1);
    EXPECT_NEAR(loudness.short_term_lufs, level, 0.1);
    EXPECT_NEAR(loudness.integrated_lufs, level, 0.1);
  }
}

TEST(Tech3341, GatingLeavesOutTheQuietParts) {
  const std::vector<Stretch> cases[] = {{{-36, 10}, {-23, 60}, {-36, 10}},
                                        {{-72, 10}, {-36, 10}, {-23, 60}, {-36, 10}, {-72, 10}},
                                        {{-26, 20}, {-20, 20.1}, {-26, 20}}};
  for (const auto& stretches : cases) {
    ToneRig rig;
    rig.play_tones(stretches);
    EXPECT_NEAR(rig.meter.read().integrated_lufs, -23, 0.1) << stretches.size();
  }
}

TEST(Tech3341, SurroundsCountMoreAndTheLfeNotAtAll) {
  Rig rig({.channels = 6});
  LoudnessMeter meter = rig.engine.loudness_meter(rig.engine.bus("sfx"));
  std::vector<Samples> tones;
  for (const float dbfs : {-28.0F, -28.0F, -24.0F, -6.0F, -30.0F, -30.0F}) {
    tones.push_back(sine(1000, 0.1, kRate, db_to_gain(dbfs)));
  }
  rig.engine.play(rig.load(interleave(tones), {.channels = 6}), {.loop = true});
  rig.run(5s);
  EXPECT_NEAR(meter.read().integrated_lufs, -23, 0.1);
}

TEST(Tech3341, TheWindowsAreThreeSecondsAndFourHundredMilliseconds) {
  const auto check = [](Stretch loud, Stretch quiet, double Loudness::*reading) {
    ToneRig rig;
    int readings = 0;
    rig.play_tones({loud, quiet, loud, quiet, loud, quiet}, [&] {
      if (rig.engine.frame() < rig.engine.to_frames(Seconds(loud.seconds + quiet.seconds))) return;
      EXPECT_NEAR(rig.meter.read().*reading, -23, 0.1);
      ++readings;
    });
    EXPECT_GT(readings, 5);
  };
  check({-20, 1.34}, {-30, 1.66}, &Loudness::short_term_lufs);
  check({-20, 0.18}, {-30, 0.22}, &Loudness::momentary_lufs);
}

TEST(Tech3341, TruePeakIsFoundBetweenTheSamples) {
  struct Case {
    double period, degrees, amplitude;
  };
  for (const Case tone : {Case{4, 0, 0.5}, Case{4, 45, 0.5}, Case{6, 60, 0.5}, Case{8, 67.5, 0.5}, Case{4, 45, 1.41}}) {
    MonoRig rig;
    LoudnessMeter meter = rig.engine.loudness_meter(rig.master);
    Samples cycles(48);
    for (int i = 0; i < 48; ++i) {
      cycles[i] =
          static_cast<float>(tone.amplitude * std::sin(std::numbers::pi * (2 * i / tone.period + tone.degrees / 180)));
    }
    rig.play(cycles, {.loop = true, .fade = 10ms});
    rig.run(100ms);
    const double error = meter.read().true_peak_db - decibels(tone.amplitude);
    EXPECT_TRUE(error > -0.4 && error < 0.2) << error;
  }
}

TEST(Tech3342, RangeOfTwoTones) {
  ToneRig rig;
  rig.play_tones({{-20, 20}, {-30, 20}});
  EXPECT_NEAR(rig.meter.read().range_lu, 10, 1);
}

TEST(LoudnessMeter, ReadsSilenceAsMinusInfinityAndCanStartAfresh) {
  ToneRig rig;
  EXPECT_EQ(rig.meter.read().integrated_lufs, Loudness::kSilence);
  rig.play_tones({{-10, 1}});
  rig.run(10ms);
  rig.meter.reset();
  EXPECT_EQ(rig.meter.read().true_peak_db, Loudness::kSilence);
  rig.play(sine(1000, 2, kRate, db_to_gain(-20)));
  rig.run(2s);
  EXPECT_NEAR(rig.meter.read().integrated_lufs, -23, 0.1);
}

TEST(LoudnessMeter, ReadsMinusInfinityAgainOnceASoundIsOver) {
  ToneRig rig;
  rig.play_tones({{-10, 0.5}});
  rig.run(600ms);
  EXPECT_EQ(rig.meter.read().momentary_lufs, Loudness::kSilence);
  rig.run(2600ms);
  EXPECT_EQ(rig.meter.read().short_term_lufs, Loudness::kSilence);
  rig.play(sine(1000, 1, kRate, db_to_gain(-120)));
  rig.run(500ms);
  EXPECT_NEAR(rig.meter.read().momentary_lufs, -123, 0.1);
}

TEST(LoudnessAnalyzer, WeighsEveryLayoutAsTheStandardDoes) {
  // The sums of BS.1770's weights: 1.41 for a surround to the side, 0 for the LFE and 1 for the rest.
  constexpr double kWeights[] = {1, 2, 3, 4.82, 5.82, 5.82, 6.82, 7.82};
  for (int channels = 1; channels <= kMaxChannels; ++channels) {
    auto analyzer = LoudnessAnalyzer::make({.rate = 44'100, .channels = channels}).value();
    analyzer.add(interleave(std::vector(channels, sine(997, 0.3, 44'100, 0.1))));
    EXPECT_NEAR(analyzer.read().integrated_lufs, -23.01 + 10 * std::log10(kWeights[channels - 1]), 0.03) << channels;
  }
  EXPECT_FALSE(LoudnessAnalyzer::make({.rate = 48'000, .channels = 0}));
}

}  // namespace
}  // namespace sori::test

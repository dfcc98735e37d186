// What must hold for each built-in effect.

#include <rapidcheck.h>

#include <algorithm>
#include <cmath>
#include <random>

#include "effects/effect_rig.hpp"
#include "support/every_target.hpp"
#include "support/rig.hpp"
#include "support/trap.hpp"

namespace sori::test {
namespace {

class EveryEffect : public testing::TestWithParam<EffectType> {
 protected:
  const TempDir dir;
  const BuiltinEffect example = working_example(GetParam(), dir);
};

INSTANTIATE_TEST_SUITE_P(Of, EveryEffect, testing::ValuesIn(effect_types().begin(), effect_types().end()),
                         [](const auto& named) { return std::string(named.param.name); });

TEST_P(EveryEffect, StaysBoundedUnderAnySweepsLayoutsAndRates) {
  EXPECT_TRUE(rc::check([&] {
    EffectRig rig(example, *rc::gen::element(8'000, 11'025, 44'100, 48'000));
    std::mt19937 random(*rc::gen::arbitrary<std::uint32_t>());
    const int pace = *rc::gen::element(1, 3, 30);
    Channels input(1 + random() % kMaxChannels, noise(kEffectFrames * pace, pace, 1));
    for (int step = 0; step < 60 / pace; ++step) {
      for (const Parameter& parameter : rig.effect->parameters()) {
        // Half of the values are at an end of the range.
        const float place = std::clamp(std::uniform_real_distribution(-0.5F, 1.5F)(random), 0.0F, 1.0F);
        rig.set(parameter.name, std::lerp(parameter.min, parameter.max, place), 1 + static_cast<int>(random() % pace));
      }
      if (random() % 30 == 0) input.resize(1 + random() % kMaxChannels, Samples(input[0]));
      // The five bands of the EQ can add up to 120 dB.
      for (const Samples& output : rig.run(input)) RC_ASSERT(rms(output) < (example.type == "eq" ? 1e6 : 100));
    }
  }));
}

// A click would bend the wave far more sharply than the tone does at its loudest.
TEST_P(EveryEffect, SweepsEachParameterWithoutAClick) {
  for (const Parameter& parameter : GetParam().parameters) {
    for (const int blocks : {2, 40}) {
      EffectRig rig(example);
      // Full drive would make a square wave of a louder tone.
      const double level = parameter.name == "drive_db" ? 0.02 : 0.5;
      const Channels tone(2, sine(125, 0.128, kRate, level));
      Samples output;
      for (const float value :
           {parameter.initial, parameter.initial, parameter.max, parameter.min, parameter.max, parameter.initial}) {
        rig.set(parameter.name, value, blocks);
        const Samples part = rig.run(tone)[1];
        output.insert(output.end(), part.begin(), part.end());
      }
      // The start of the tone is a corner of its own.
      output.erase(output.begin(), output.begin() + std::ssize(tone[0]));
      EXPECT_LT(sharpest_bend(output), 0.02 * std::max(0.5, peak(output))) << parameter.name << " in " << blocks;
    }
  }
}

TEST_P(EveryEffect, LeavesTheSoundAloneAtMixZero) {
  if (GetParam().parameters.back().name != "mix") return SUCCEED() << "it has no mix";
  BuiltinEffect dry = example;
  dry.values.push_back({"mix", 0});
  const Samples input = noise(2000);
  const Samples output = EffectRig(dry).run_mono(input);
  EXPECT_TRUE(std::equal(output.begin() + (dry.type == "distortion" ? 15 : 0), output.end(), input.begin()));
}

// Denormal numbers are what would make a tail cost more than sound.
TEST_P(EveryEffect, FadesToNothingWithoutDenormalNumbers) {
  BuiltinEffect brief = example;
  if (brief.type == "reverb") brief.values.push_back({"decay", 0.1F});
  EffectRig rig(brief, 16'000);
  rig.run_mono(noise(2048));
  const Samples tail = rig.run_mono(Samples(48'000));
  EXPECT_EQ(std::ranges::count_if(tail, [](float x) { return std::fpclassify(x) == FP_SUBNORMAL; }), 0);
  EXPECT_LT(peak(std::span(tail).last(1000)), 1e-30);
}

TEST_P(EveryEffect, IsNeverSilentForLongerThanItsGapAndThenHeard) {
  EffectRig rig(example, 192'000);
  const Samples output = rig.run_mono(impulse(0.3, 192'000));
  const double gap = rig.effect->longest_gap().count() * 192'000 + kEffectFrames;
  for (std::size_t i = 0, last_heard = 0; i < output.size(); ++i) {
    if (std::abs(output[i]) > 1e-5) {
      ASSERT_LE(static_cast<double>(i - last_heard), gap);
    }
    if (std::abs(output[i]) > 1e-6) last_heard = i;
  }
}

TEST_P(EveryEffect, BringsBackNoOldSoundAfterASleepOrAChangeOfSpeakers) {
  EffectRig rig(example);
  const auto expect_silence = [&](int channels) {
    for (const Samples& output : rig.run(Channels(channels, Samples(10'000)))) EXPECT_EQ(peak(output), 0);
  };
  rig.run(Channels(8, noise(10'000)));
  rig.skip(10);
  expect_silence(8);
  rig.run(Channels(8, noise(10'000)));
  expect_silence(2);
  expect_silence(8);
}

TEST_P(EveryEffect, RingsOutOnABusAndThenStopsRunning) {
  const Samples burst = noise(2000);
  Rig rig;
  ASSERT_TRUE(rig.engine.add_effect(rig.engine.bus("sfx"), example));
  rig.engine.play(rig.load(interleave({burst, burst}), {kRate, 2}));
  const Samples heard = rig.left(4s);

  Samples input = burst;
  input.resize(heard.size());
  EXPECT_THAT(heard, Follows(EffectRig(example).run({input, input})[0], 2e-6));
  EXPECT_LT(rig.engine.effect_activity().ran_until, 3 * kRate + kRate / 2);
}

TEST_P(EveryEffect, RecoversFromABlockThatIsNotFinite) {
  EffectRig rig(example);
  Samples input = noise(5000);
  input[300] = NAN;
  input[600] = INFINITY;
  const double level = rms(rig.run_mono(input));
  EXPECT_TRUE(level > 0.01 && level < 1) << level;
}

TEST_P(EveryEffect, NeverAllocatesOrLocks) {
  if (!trap_available()) GTEST_SKIP() << "the trap needs g++, glibc and no sanitizer";
  EffectRig rig(example);
  for (const Parameter& parameter : GetParam().parameters) rig.set(parameter.name, parameter.max, 50);
  Block block{};
  // Highway looks at the processor on its first call.
  EffectRig(example).run_block(block, 2);
  EXPECT_EQ(first_forbidden_call([&] {
              for (int i = 0; i < 100; ++i) {
                block[0].fill(0.5F);
                rig.run_block(block, i < 50 ? 2 : 8);
              }
            }),
            "");
}

using EffectKernels = EveryTarget;
INSTANTIATE_TEST_SUITE_P(On, EffectKernels, every_target(), target_name);

// The other tests check the widest instruction set against arithmetic.
TEST_P(EffectKernels, GiveWhatTheWidestSetGives) {
  const TempDir dir;
  Channels input;
  for (int c = 0; c < 7; ++c) input.push_back(noise(8000, c + 1));
  for (const EffectType& type : effect_types()) {
    const auto render = [&](std::int64_t target) {
      hwy::SetSupportedTargetsForTest(target);
      EffectRig rig(working_example(type, dir));
      const Samples still = interleave(rig.run(input));
      for (const Parameter& p : type.parameters) rig.set(p.name, std::lerp(p.initial, p.max, 0.05F), 30);
      return interleave({still, interleave(rig.run(input))});
    };
    EXPECT_LT(max_difference(render(GetParam()), render(0)), 1e-4) << type.name;
  }
}

}  // namespace
}  // namespace sori::test

// Adding, removing, bypassing and changing effects.

#include <limits>

#include "buses/test_effects.hpp"

namespace sori::test {
namespace {

using testing::AllOf;
using testing::Each;
using testing::ElementsAre;
using testing::FloatNear;
using testing::HasSubstr;

TEST(Chain, IsInForceFromTheFirstSampleOnASilentBus) {
  for (const Seconds before : {0ms, 100ms}) {
    MonoRig rig;
    rig.run(before);
    const EffectId gain = rig.add(std::make_unique<Gain>(2));
    rig.engine.set_effect(gain, "gain", 0.5F);
    const Frame start = rig.engine.earliest_frame();
    rig.hum();
    rig.run_frames(start - rig.engine.frame());
    EXPECT_THAT(rig.run(50ms), Each(0.25F)) << before.count();
  }
}

TEST(Chain, RunsEffectsInTheOrderOfTheirPositions) {
  MonoRig rig;
  const EffectId last = rig.add(each_sample([](float x) { return x * x; }));
  const EffectId first = rig.add(std::make_unique<Gain>(0.5F), {.position = 0});
  const EffectId middle = rig.add(each_sample([](float x) { return x + 0.25F; }), {.name = "lift", .position = 1});
  EXPECT_THAT(rig.engine.effects(rig.sfx), ElementsAre(first, middle, last));
  EXPECT_EQ(rig.engine.find_effect(rig.sfx, "lift"), middle);
  rig.hum();
  EXPECT_THAT(rig.run(20ms), Each(0.25F));

  rig.engine.remove_effect(first);
  const EffectId negate = rig.add(std::make_unique<Gain>(-1), {.position = 0});
  EXPECT_THAT(rig.engine.effects(rig.sfx), ElementsAre(negate, middle, last));
  EXPECT_EQ(rig.run(50ms).back(), 0.0625F);
}

TEST(Chain, ComesBeforeItsBusesVolumeAndBeforeItsParentsEffects) {
  MonoRig rig;
  rig.add(each_sample([](float x) { return x * x; }));
  rig.engine.add_effect(rig.master, each_sample([](float x) { return x * x; })).value();
  rig.engine.set_volume(rig.sfx, 2);
  rig.hum();
  EXPECT_THAT(rig.run(20ms), Each(0.25F));
}

TEST(Chain, AddsBypassesEngagesAndRemovesWithNoClick) {
  const std::function<std::unique_ptr<Effect>()> makers[] = {[] { return std::make_unique<Gain>(-1); },
                                                             [] { return std::make_unique<Echo>(100, 0, 0); },
                                                             [] { return std::make_unique<Echo>(1777, 0.3F, 0.5F); },
                                                             [] { return each_sample([](float x) { return x * x; }); }};
  for (const auto& make : makers) {
    MonoRig rig;
    rig.play(sine(211, 3, kRate, 0.35));
    rig.run(50ms);
    Samples out = rig.run(21ms);
    const EffectId effect = rig.add(make());
    append(out, rig.run(103ms));
    for (const Seconds away : {1ms, 4ms, 7ms, 30ms, 400ms}) {
      rig.engine.bypass(effect, {}, rig.engine.earliest_frame() + 37);
      append(out, rig.run(away));
      rig.engine.engage(effect, {}, rig.engine.earliest_frame() + 90);
      append(out, rig.run(60ms));
    }
    rig.engine.remove_effect(effect);
    append(out, rig.run(500ms));
    EXPECT_THAT(out, HasNoClick());
    EXPECT_NEAR(fit_sine(std::span(out).last(2000), 211).amplitude, 0.35, 1e-4);
  }
}

TEST(Chain, BypassActsOnItsFrameAndTakesItsFade) {
  MonoRig rig;
  const EffectId silencer = rig.add(std::make_unique<Gain>(0));
  rig.hum();
  rig.engine.bypass(silencer, 100ms, 1000);
  Samples expected(9600);
  for (int i = 1000; i < 9600; ++i) expected[i] = 0.5F * std::min(1.0F, static_cast<float>(i - 1000) / 4800);
  EXPECT_THAT(rig.run(200ms), Follows(expected, 1e-6));
}

TEST(Chain, AnEffectAddedForAFrameWaitsForIt) {
  MonoRig rig;
  rig.hum();
  const EffectId effect = rig.add(std::make_unique<Gain>(0.5F), {.at = 1001});
  EXPECT_TRUE(rig.engine.info(effect)->bypassed);
  EXPECT_THAT(rig.run_frames(1002), Each(0.5F));
  EXPECT_LT(rig.run_frames(239).front(), 0.5F);
  EXPECT_THAT(rig.run(10ms), Each(0.25F));
  EXPECT_FALSE(rig.engine.info(effect)->bypassed);
}

TEST(Chain, ABypassedEffectChangesNoBitAndIsNotRun) {
  MonoRig rig;
  auto gain = std::make_unique<Gain>(3);
  const auto diary = gain->diary;
  rig.add(std::move(gain), {.bypassed = true});
  const Samples input = noise(4800);
  rig.play(input);
  EXPECT_EQ(rig.run(100ms), input);
  EXPECT_EQ(diary->blocks, 0);
}

TEST(EffectParameter, FadesInAStraightLineFromTheNextBlock) {
  MonoRig rig;
  const EffectId gain = rig.add(std::make_unique<Gain>(1));
  rig.hum();
  rig.engine.set_effect(gain, "gain", 0, Seconds(4120.0 / kRate), 1000);
  Samples expected(9600);
  for (int i = 0; i < 5120; ++i) expected[i] = 0.5F * std::min(1.0F, static_cast<float>(5120 - i) / 4096);
  EXPECT_THAT(rig.run(200ms), Follows(expected, 1e-6));
}

TEST(EffectParameter, ALogarithmicOneFadesByEqualRatios) {
  MonoRig rig;
  const EffectId gain = rig.add(std::make_unique<Gain>(1, true));
  rig.hum();
  rig.engine.set_effect(gain, "gain", 0.01F, 1s);
  const Samples out = rig.run(1100ms);
  EXPECT_NEAR(out[24'000], 0.05, 1e-4);
  EXPECT_EQ(out.back(), 0.5F * 0.01F);
}

TEST(EffectParameter, FadesGoOnWhileTheBusIsSilent) {
  MonoRig rig;
  const EffectId gain = rig.add(std::make_unique<Gain>(1));
  rig.engine.set_effect(gain, "gain", 0, 1s);
  rig.play(constant(1, 0.1), {.at = 24'000});
  EXPECT_NEAR(rig.run(600ms)[24'000], 0.5, 1e-5);
}

TEST(EffectParameter, ReadsBackAtOnceUnlessItWaitsForAFrame) {
  MonoRig rig;
  const EffectId gain = rig.add(std::make_unique<Gain>(1));
  rig.engine.set_effect(gain, "gain", 2, 1s);
  rig.engine.set_effect(gain, "gain", 3, {}, 4800);
  const Ticket cancelled = rig.engine.set_effect(gain, "gain", 4, {}, 6000);
  EXPECT_EQ(rig.engine.effect_value(gain, "gain"), 2);
  EXPECT_TRUE(rig.engine.cancel(cancelled));
  rig.run(50ms);
  EXPECT_EQ(rig.engine.effect_value(gain, "gain"), 2);
  rig.run(100ms);
  EXPECT_EQ(rig.engine.info(gain)->parameters.at(0).value, 3);
  rig.engine.set_effect(gain, "gain", 2);
  EXPECT_EQ(rig.engine.effect_value(gain, "gain"), 2);
}

TEST(EffectParameter, TheLastValueArrivesThroughAFullQueue) {
  Rig rig({.channels = 1, .max_queued = 64});
  const Bus sfx = rig.engine.bus("sfx");
  const EffectId gain = rig.engine.add_effect(sfx, std::make_unique<Gain>(1)).value();
  rig.play(constant(0.5F, 1));
  for (int i = 0; i <= 1000; ++i) rig.engine.set_effect(gain, "gain", static_cast<float>(i) / 2000);
  rig.engine.add_effect(sfx, std::make_unique<Gain>(-1)).value();
  rig.run(10ms);
  EXPECT_EQ(rig.run(50ms).back(), -0.25F);
}

TEST(EffectParameter, BadNamesValuesAndFadesAreRefusedAndLogged) {
  MonoRig rig;
  const EffectId gain = rig.add(std::make_unique<Gain>(1), {.name = "trim"});
  rig.engine.set_effect(gain, "gian", 2);
  rig.engine.set_effect(gain, "gain", 5);
  rig.engine.set_effect(gain, "gain", NAN);
  rig.engine.bypass(gain, Seconds(-1));
  EXPECT_THAT(rig.log(), ElementsAre(HasSubstr(R"("trim" on bus "sfx" has no parameter "gian" (did you mean "gain"?))"),
                                     HasSubstr("gain must be from -4 to 4, not 5"), HasSubstr("not nan"),
                                     HasSubstr("bypass: fade must be")));
  rig.hum();
  EXPECT_THAT(rig.run(10ms), Each(0.5F));
}

TEST(AddEffect, RefusesWhatItCannotHost) {
  MonoRig rig;
  const auto error = [&](Bus bus, std::unique_ptr<Effect> effect, const EffectOptions& options = {}) {
    const auto added = rig.engine.add_effect(bus, std::move(effect), options);
    return added ? "" : added.error().message;
  };
  EXPECT_THAT(error(rig.sfx, nullptr), HasSubstr("null"));
  EXPECT_THAT(error({}, std::make_unique<Gain>(1)), HasSubstr("the bus is not one of this engine"));
  EXPECT_THAT(error(rig.sfx, std::make_unique<Gain>(9)), HasSubstr("\"gain\": its initial value must be from -4 to 4"));
  EXPECT_THAT(error(rig.sfx, std::make_unique<Gain>(1), {.position = 1}), HasSubstr("position must be from 0 to 0"));
  EXPECT_THAT(error(rig.sfx, std::make_unique<Gain>(1), {.fade = Seconds(NAN)}), HasSubstr("fade"));
  for (int i = 0; i < kMaxEffectsPerBus; ++i) rig.add(std::make_unique<Gain>(1));
  EXPECT_THAT(error(rig.sfx, std::make_unique<Gain>(1)), HasSubstr("64 effects"));
}

TEST(RemoveEffect, MakesTheHandleStaleUnlessItIsCancelled) {
  MonoRig rig;
  const EffectId kept = rig.add(std::make_unique<Gain>(0.5F));
  const EffectId gone = rig.add(std::make_unique<Gain>(0.1F));
  rig.hum();
  rig.engine.cancel(rig.engine.remove_effect(kept, {}, 2000));
  rig.engine.remove_effect(gone, {}, 2000);
  rig.engine.engage(gone, {}, 2100);
  rig.engine.set_effect(gone, "gain", 4, {}, 9000);
  EXPECT_TRUE(rig.engine.info(gone));
  rig.run(100ms);
  EXPECT_FALSE(rig.engine.info(gone));
  rig.add(std::make_unique<Gain>(1));
  rig.engine.engage(gone);
  EXPECT_THAT(rig.run(200ms), Each(FloatNear(0.25F, 1e-6F)));
  EXPECT_THAT(rig.log(), testing::IsEmpty());
}

TEST(BrokenEffect, IsBypassedAndReportedAndTheGameGoesOn) {
  for (const float poison : {NAN, HUGE_VALF, 1e30F}) {
    MonoRig rig;
    bool broken = false;
    const EffectId bad = rig.add(each_sample([&](float x) { return broken ? poison : -x; }), {.name = "mine"});
    rig.add(std::make_unique<Echo>(1000, 0, 0));
    rig.play(constant(0.4F, 1), {.fade = 10ms});
    Samples out = rig.run(100ms);
    broken = true;
    append(out, rig.run(100ms));
    EXPECT_THAT(out, HasNoClick());
    EXPECT_EQ(out.back(), 0.4F);
    rig.notifications();
    EXPECT_THAT(rig.log(), ElementsAre(AllOf(HasSubstr(R"("mine" on bus "sfx")"), HasSubstr("bypassed"))));
    EXPECT_TRUE(rig.engine.info(bad)->bypassed);

    broken = false;
    rig.engine.engage(bad);
    EXPECT_EQ(rig.run(100ms).back(), -0.4F);
  }
}

}  // namespace
}  // namespace sori::test

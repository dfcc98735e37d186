// Tails and sleep, side chains, tempo and speaker layouts.

#include "buses/test_effects.hpp"
#include "sori/song_clock.hpp"
#include "support/memory_cap.hpp"

namespace sori::test {
namespace {

using testing::AllOf;
using testing::Each;
using testing::HasSubstr;

TEST(Tail, RingsOutAcrossItsGapsAndThenTheEffectSleeps) {
  MonoRig rig;
  auto echo = std::make_unique<Echo>(4800, 0.25F);
  const auto diary = echo->diary;
  rig.add(std::move(echo));
  rig.play({0.5F});
  const Samples out = rig.run(2s);
  for (int n = 1; n <= 9; ++n) EXPECT_FLOAT_EQ(out[n * 4800], 0.5F * std::pow(0.25F, static_cast<float>(n - 1))) << n;
  const int blocks = diary->blocks;
  EXPECT_LT(blocks, 1.3 * kRate / kEffectFrames);

  rig.play(constant(0, 1));
  EXPECT_THAT(rig.run(1s), IsSilent());
  EXPECT_EQ(diary->blocks, blocks);
  rig.play({0.5F});
  EXPECT_NEAR(peak(rig.run(50ms)), 0.5, 1e-6);
}

TEST(Tail, PassesThroughTheEffectsAndBusesAfterIt) {
  MonoRig rig;
  rig.add(std::make_unique<Echo>(4800, 0, 0));
  rig.add(std::make_unique<Echo>(2000, 0, 0));
  rig.engine.add_effect(rig.master, std::make_unique<Echo>(1000, 0, 0)).value();
  rig.play({0.5F});
  EXPECT_EQ(rig.run(200ms)[7800], 0.5F);
}

TEST(Tail, RingsOnAfterBypassOrRemovalWhileNewSoundIsDry) {
  for (const bool remove : {false, true}) {
    MonoRig rig;
    auto echo = std::make_unique<Echo>(4800, 0.5F);
    const auto diary = echo->diary;
    const EffectId effect = rig.add(std::move(echo));
    rig.play({0.5F});
    rig.play({0.3F}, {.at = 3000});
    remove ? rig.engine.remove_effect(effect, {}, 1000) : rig.engine.bypass(effect, {}, 1000);
    const Samples out = rig.run(500ms);
    EXPECT_EQ(out[3000], 0.3F);
    EXPECT_EQ(out[7800], 0);
    EXPECT_EQ(out[9600], 0.25F);
    EXPECT_FALSE(diary->destroyed);

    rig.hum();
    rig.run(2s);
    const int blocks = diary->blocks;
    EXPECT_THAT(rig.run(100ms), Each(0.5F));
    EXPECT_EQ(diary->blocks, blocks);
    EXPECT_EQ(diary->destroyed, remove);
  }
}

TEST(Tail, ThatNeverEndsIsFadedOutAMinuteAfterRemoval) {
  MonoRig rig;
  const MemoryCap cap(128);
  auto echo = std::make_unique<Echo>(4800, 1);
  const auto diary = echo->diary;
  const EffectId effect = rig.add(std::move(echo));
  rig.play({0.5F});
  rig.engine.remove_effect(effect, {}, 1000);
  rig.run(59s);
  EXPECT_EQ(peak(rig.run(1s)), 0.5);
  rig.run(1100ms);
  EXPECT_THAT(rig.run(200ms), IsSilent());
  EXPECT_TRUE(diary->destroyed);
}

TEST(Tail, AnEffectThatMakesItsOwnSoundStopsWhenBypassed) {
  MonoRig rig;
  auto drone = each_sample([](float x) { return x + 0.1F; });
  const auto diary = drone->diary;
  const EffectId effect = rig.add(std::move(drone));
  rig.play({0.5F});
  EXPECT_EQ(rig.run(100ms).back(), 0.1F);
  rig.engine.bypass(effect);
  EXPECT_THAT(rig.run(1100ms), AllOf(HasNoClick(), EndsInSilence()));
  const int blocks = diary->blocks;
  rig.run(100ms);
  EXPECT_EQ(diary->blocks, blocks);
}

std::unique_ptr<Effect> times_side() {
  return std::make_unique<Custom>([](const EffectBlock& block) {
    for (int i = 0; i < block.channels * kEffectFrames; ++i) block.samples[i] *= block.side[i];
  });
}

TEST(SideChain, IsTheSameBlockOfTheOtherBusAfterItsVolume) {
  for (const auto& [key_name, bus_name] : {std::pair("ui", "music"), std::pair("music", "ui")}) {
    MonoRig rig;
    const Bus key = rig.engine.bus(key_name);
    const Bus bus = rig.engine.bus(bus_name);
    rig.engine.add_effect(bus, times_side(), {.side_chain = key}).value();
    rig.engine.set_volume(key, 0.5F);
    rig.play(constant(1, 1), {.bus = bus});
    Samples input = noise(1000);
    rig.play(input, {.bus = key});
    // Half of it is heard itself, and half through the effect.
    input.resize(4800);
    EXPECT_THAT(rig.run(100ms), Follows(input, 1e-7));
  }
}

TEST(SideChain, KeepsItsEffectAwake) {
  MonoRig rig;
  auto effect = std::make_unique<Gain>(1);
  const auto diary = effect->diary;
  rig.add(std::move(effect), {.side_chain = rig.engine.bus("ui")});
  rig.play(constant(0.5F, 1), {.bus = rig.engine.bus("ui")});
  rig.run_frames(10 * kEffectFrames);
  EXPECT_GE(diary->blocks, 10);
}

TEST(SideChain, ACycleIsAnErrorThatNamesItUntilItIsBroken) {
  MonoRig rig;
  const Bus music = rig.engine.bus("music");
  const EffectId first = rig.add(times_side(), {.side_chain = music});
  const auto cycle = rig.engine.add_effect(music, times_side(), {.side_chain = rig.sfx});
  ASSERT_FALSE(cycle);
  EXPECT_THAT(cycle.error().message, AllOf(HasSubstr("cycle"), HasSubstr("music"), HasSubstr("sfx")));
  EXPECT_FALSE(rig.engine.add_effect(music, times_side(), {.side_chain = music}));
  EXPECT_FALSE(rig.engine.add_effect(music, times_side(), {.side_chain = rig.master}));

  rig.engine.remove_effect(first);
  rig.run(20ms);
  EXPECT_TRUE(rig.engine.add_effect(music, times_side(), {.side_chain = rig.sfx}));
}

TEST(EffectTempo, FollowsTheSongItsChangesAndItsPitch) {
  MonoRig rig;
  float bpm = 0;
  rig.add(std::make_unique<Custom>([&](const EffectBlock& block) { bpm = block.bpm; }));
  rig.hum(0.1F);
  rig.run(10ms);
  EXPECT_EQ(bpm, 120);

  const Voice song = rig.play(constant(0.1F, 2), {.bus = rig.engine.bus("music")});
  rig.engine.song_clock().follow(song, TempoMap::make({.bpm = 90, .changes = {{.beat = 1, .bpm = 150}}}).value());
  rig.run(500ms);
  EXPECT_FLOAT_EQ(bpm, 90);
  rig.run(300ms);
  EXPECT_FLOAT_EQ(bpm, 150);
  rig.engine.set_pitch(song, 2);
  rig.run(50ms);
  EXPECT_FLOAT_EQ(bpm, 300);
  rig.run(3s);
  EXPECT_FLOAT_EQ(bpm, 300);
}

TEST(Layouts, EffectsAndSideChainsSeeEveryChannel) {
  for (int channels = 1; channels <= kMaxChannels; ++channels) {
    Rig rig({.channels = channels});
    const Bus sfx = rig.engine.bus("sfx");
    const Bus ui = rig.engine.bus("ui");
    rig.engine.add_effect(sfx, times_side(), {.side_chain = ui}).value();
    rig.engine.add_effect(sfx, std::make_unique<Echo>(500, 0, 0)).value();
    const Samples a = noise(1000 * channels, 1);
    const Samples b = noise(1000 * channels, 2);
    rig.engine.play(rig.load(a, {.channels = channels}));
    rig.engine.play(rig.load(b, {.channels = channels}), {.bus = ui});
    Samples expected = b;
    expected.resize(2000 * channels);
    for (std::size_t i = 0; i < a.size(); ++i) expected[i + 500 * channels] += a[i] * b[i];
    EXPECT_THAT(rig.run_frames(2000), Follows(expected, 1e-7)) << channels;
  }
}

}  // namespace
}  // namespace sori::test

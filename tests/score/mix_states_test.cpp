#include "score/score_rig.hpp"

namespace sori::test {
namespace {

class MixState : public ScoreRig {
 protected:
  MixState() { EXPECT_TRUE(engine.play_music("town")); }

  /// A second of speech that adds nothing to the mix.
  Voice speak(Frame at, Bus bus = {}) {
    return engine.play("quiet", {.from = 3s, .bus = bus ? bus : dialogue, .at = at});
  }

  const Bus music = engine.bus("music");
  const Bus dialogue = *engine.add_bus("dialogue");
};

TEST_F(MixState, ABusDucksWhileAnotherSounds) {
  ASSERT_TRUE(engine.set_duck(music, {dialogue, 0.25F, 100ms, 500ms}));
  engine.set_volume(music, 0.5F);
  speak(1001, *engine.add_bus("narrator", dialogue));
  const Samples mix = rig.left(2s);
  const float full = kTown / 2;
  EXPECT_FLOAT_EQ(mix[1001], full);
  EXPECT_NEAR(mix[1001 + 2400], full * 0.625, 1e-5);
  EXPECT_EQ(mix[1001 + 4900], full / 4);
  EXPECT_EQ(mix[49'000], full / 4);
  EXPECT_NEAR(mix[49'001 + 12'000], full * 0.625, 1e-3);
  EXPECT_EQ(mix[49'001 + 24'300], full);
  EXPECT_THAT(mix, HasNoClick());
  EXPECT_EQ(engine.volume(music), 0.5F);
}

TEST_F(MixState, WhatCannotBeHeardDucksNothing) {
  ASSERT_TRUE(engine.set_duck(music, {dialogue}));
  engine.pause(speak(kNow));
  engine.mute(speak(kNow));
  speak(kNow, engine.bus("sfx"));
  EXPECT_THAT(rig.left(1s), Follows(constant(kTown, 1), 0));
}

TEST_F(MixState, ALeadInDucksNothingUntilItsAudioBegins) {
  ASSERT_TRUE(engine.set_duck(music, {dialogue, 0.25F, 0s}));
  engine.play("quiet", {.from = -0.5s, .bus = dialogue});
  const Samples mix = rig.left(1s);
  EXPECT_EQ(mix[24'000 - 130], kTown);
  EXPECT_EQ(mix[24'000 + 250], kTown / 4);
}

TEST_F(MixState, AQueueDucksOnlyWhileItHasAudio) {
  ASSERT_TRUE(engine.set_duck(music, {dialogue, 0.25F, 0s, 0s}));
  PcmQueue chat = PcmQueue::make({}).value();
  engine.play(chat, {.bus = dialogue});
  EXPECT_EQ(rig.left(100ms).back(), kTown);
  chat.push(constant(0, 0.2));
  EXPECT_EQ(rig.left(100ms).back(), kTown / 4);
  EXPECT_EQ(rig.left(200ms).back(), kTown);
}

TEST_F(MixState, TheDeepestDuckCountsAndEvenSilenceComesBack) {
  ASSERT_TRUE(engine.set_duck(music, {dialogue, 0, 0s, 0s}));
  ASSERT_TRUE(engine.set_duck(music, {engine.bus("sfx"), 0.5F, 0s, 0s}));
  speak(1000);
  speak(24'000, engine.bus("sfx"));
  const Samples mix = rig.left(2s);
  EXPECT_EQ(mix[30'000], 0);
  EXPECT_EQ(mix[60'000], kTown / 2);
  EXPECT_EQ(mix[80'000], kTown);
  EXPECT_THAT(mix, HasNoClick());
}

TEST_F(MixState, ABusCannotDuckItself) {
  EXPECT_FALSE(engine.set_duck(music, {music}));
  EXPECT_FALSE(engine.set_duck(music, {engine.bus("master")}));
  EXPECT_FALSE(engine.set_duck(music, {}));
}

TEST_F(MixState, SnapshotsFadeAndStackOverTheGamesVolumes) {
  ASSERT_TRUE(engine.set_snapshot("menu", {{{music, 0.5F}}, 200ms}));
  ASSERT_TRUE(engine.set_snapshot("dazed", {{{music, 0.25F}}, 0s}));
  ASSERT_TRUE(engine.start_snapshot("menu", {}, 1000));
  ASSERT_TRUE(engine.start_snapshot("menu", {}, 2000));
  ASSERT_TRUE(engine.start_snapshot("dazed", {}, 20'000));
  engine.set_volume(music, 2, kDeclick, 30'000);
  ASSERT_TRUE(engine.stop_snapshot("menu", 0s, 40'000));
  ASSERT_TRUE(engine.stop_snapshot("dazed", {}, 50'000));
  EXPECT_FALSE(engine.start_snapshot("mneu"));
  const Samples mix = rig.left(2s);
  EXPECT_NEAR(mix[1000 + 4800], kTown * 0.75, 1e-5);
  EXPECT_EQ(mix[19'000], kTown / 2);
  EXPECT_EQ(mix[29'000], kTown / 8);
  EXPECT_EQ(mix[39'000], kTown / 4);
  EXPECT_EQ(mix[49'000], kTown / 2);
  EXPECT_EQ(mix[59'000], kTown * 2);
  EXPECT_THAT(mix, HasNoClick());
}

TEST_F(MixState, ASceneChangesTheMusicAndTheSnapshot) {
  ASSERT_TRUE(engine.set_snapshot("cave", {{{music, 0.25F}}}));
  ASSERT_TRUE(engine.set_scene("cave", {.music = "battle", .snapshot = "cave", .fade = 100ms}));
  ASSERT_TRUE(engine.set_scene("mouth", {.fade = 0s}));
  ASSERT_TRUE(engine.set_scene("void", {.music = MusicSource(), .fade = 0s}));
  ASSERT_TRUE(engine.set_scene("broken", {.music = "none", .snapshot = "cave"}));
  ASSERT_TRUE(engine.enter_scene("cave", 1000));
  ASSERT_TRUE(engine.enter_scene("mouth", 20'000));
  EXPECT_FALSE(engine.enter_scene("broken", 25'000));
  EXPECT_FALSE(engine.enter_scene("nowhere"));
  ASSERT_TRUE(engine.enter_scene("void", 40'000));
  const Samples mix = rig.left(1s);
  EXPECT_EQ(mix[10'000], kBattle / 4);
  EXPECT_EQ(mix[39'000], kBattle);
  EXPECT_EQ(mix[41'000], 0);
}

}  // namespace
}  // namespace sori::test

// Many voices at once: overlapping copies, the choice of who is heard, and stealing.

#include <cmath>

#include "support/rig.hpp"

namespace sori::test {
namespace {

float level_after(Rig& rig, Seconds time) { return rig.left(time).back(); }

TEST(Overlap, CopiesOnOneFrameAddByPower) {
  for (const int copies : {2, 10, 200}) {
    Rig rig;
    const Sound coin = rig.load(constant(0.05F, 1));
    for (int i = 0; i < copies; ++i) rig.engine.play(coin, {.pan = -1});
    EXPECT_NEAR(rig.left(1ms)[0], 0.05 * std::sqrt(copies), 1e-4);
  }
}

TEST(Overlap, ACopyThatIsSilencedOrMovedOnItsFirstFrameTurnsNoOtherDown) {
  for (int way = 0; way < 4; ++way) {
    Rig rig;
    const Sound coin = rig.load(constant(0.25F, 1), {}, {.settings = {.pan = -1}});
    const Voice first = rig.engine.play(coin);
    if (way == 0) rig.engine.stop(coin);
    if (way == 1) rig.engine.pause(first);
    if (way == 2) rig.engine.mute(first);
    if (way == 3) rig.engine.set_pan(first, 1);
    rig.engine.play(coin);
    EXPECT_NEAR(rig.left(1ms)[0], 0.25, 1e-6) << way;
  }
}

TEST(Overlap, CopiesThatArePausedOnTheirFirstFrameAddByPowerWhenResumed) {
  Rig rig;
  const Sound coin = rig.load(constant(0.25F, 1), {}, {.settings = {.pan = -1}});
  for (int i = 0; i < 4; ++i) rig.engine.play(coin);
  rig.engine.pause(coin);
  rig.run(20ms);
  rig.engine.resume(coin);
  EXPECT_NEAR(level_after(rig, 20ms), 0.5, 1e-5);
}

TEST(Overlap, UnequalCopiesAddByPowerToo) {
  Rig rig;
  const Sound coin = rig.load(constant(0.5F, 1));
  for (const float volume : {0.5F, 1.0F}) rig.engine.play(coin, {.volume = volume, .pan = -1});
  EXPECT_NEAR(level_after(rig, 1ms), 0.5 * std::hypot(0.5, 1), 1e-5);
}

TEST(Overlap, CopiesThatAreNotInStepAreLeftAlone) {
  for (const PlayOptions& second : {PlayOptions{.at = 1}, PlayOptions{.from = 10ms}, PlayOptions{.pitch = 1.1F}}) {
    Rig rig;
    const Sound coin = rig.load(constant(0.25F, 1), {}, {.settings = {.pan = -1}});
    rig.engine.play(coin);
    rig.engine.play(coin, second);
    EXPECT_NEAR(level_after(rig, 20ms), 0.5, 1e-4);
  }
}

TEST(Overlap, GainIsRaisedToTheNumberPlayingDownTo24Db) {
  Rig rig;
  const Sound coin = rig.load(constant(0.25F, 2), {}, {.settings = {.pan = -1, .overlap_gain = 0.5F}});
  float sum = 0;
  for (const float gain : {1.0F, 0.5F, 0.25F, 0.125F, 0.0631F, 0.0631F}) {
    rig.engine.play(coin);
    sum += 0.25F * gain;
    EXPECT_NEAR(level_after(rig, 20ms), sum, 1e-4);
  }
  rig.engine.stop(coin);
  rig.engine.play(coin);
  EXPECT_EQ(level_after(rig, 20ms), 0.25F);
  EXPECT_EQ(rig.engine.stats().voices, 1);
}

TEST(Overlap, CountsOnlyCopiesWithin12Db) {
  for (const std::optional<float> rule : {std::optional<float>(), std::optional(0.5F)}) {
    Rig rig;
    const Sound shot = rig.load(constant(0.5F, 1), {}, {.settings = {.pan = -1, .overlap_gain = rule}});
    for (const float volume : {0.2F, 1.0F, 0.04F}) rig.engine.play(shot, {.volume = volume});
    EXPECT_NEAR(level_after(rig, 1ms), 0.62, 1e-5);
  }
}

TEST(Selection, TheLowestPriorityThenTheQuietestGoesVirtual) {
  Rig rig({.max_heard = 2});
  const Voice humble = rig.play(constant(0.5F, 1), {.priority = -1});
  const Voice quiet = rig.play(constant(0.5F, 1), {.volume = 0.5F});
  const Voice loud = rig.play(constant(0.5F, 1), {.volume = 0.55F});
  const Voice vital = rig.play(constant(0.5F, 1), {.volume = 0.01F, .priority = 1});
  EXPECT_NEAR(rig.left(10ms)[0], 0.28 * kCentre, 1e-5);
  for (const Voice voice : {humble, quiet}) EXPECT_EQ(rig.engine.state(voice), VoiceState::kVirtual);
  for (const Voice voice : {loud, vital}) EXPECT_EQ(rig.engine.state(voice), VoiceState::kPlaying);
  EXPECT_EQ(rig.engine.stats().heard_voices, 2);
  EXPECT_EQ(rig.engine.stats().virtual_voices, 2);
}

TEST(Selection, APausedVoiceIsCountedAsHeardUntilItHasFadedAndNeverAsVirtual) {
  Rig rig({.max_heard = 1});
  const Voice paused = rig.play(constant(0.5F, 1), {.priority = 1});
  rig.play(constant(0.5F, 1));
  rig.left(10ms);
  rig.engine.pause(paused, 100ms);
  rig.left(50ms);
  EXPECT_EQ(rig.engine.stats().heard_voices, 1);
  EXPECT_EQ(rig.engine.stats().virtual_voices, 1);
  rig.left(100ms);
  EXPECT_EQ(rig.engine.stats().heard_voices, 1);
  EXPECT_EQ(rig.engine.stats().virtual_voices, 0);
  rig.engine.stop(paused);
  rig.left(20ms);
  EXPECT_EQ(rig.engine.stats().virtual_voices, 0);
}

TEST(Selection, AVirtualVoiceKeepsTimeAndReturnsWithoutAClick) {
  const PlayOptions options{.pitch = 1.3F, .pan = -1, .loop = true};
  Rig alone;
  alone.play(sine(100, 0.25), options);
  Rig rig({.max_heard = 1});
  rig.play(sine(100, 0.25), options);
  rig.play(constant(0.5F, 0.5), {.pan = 1, .priority = 1, .at = 5000});
  const Samples out = rig.left(1s);
  EXPECT_THAT(out, HasNoClick());
  EXPECT_THAT(std::span(out).subspan(5240, 23'000), IsSilent());
  const Samples expected = alone.left(1s);
  EXPECT_EQ(max_difference(std::span(out).subspan(29'500), std::span(expected).subspan(29'500)), 0);
}

TEST(Selection, AVirtualOneShotEndsOnTime) {
  Rig rig;
  rig.play(constant(0.5F, 1), {.volume = 0, .pitch = 0.5F});
  rig.run(3s);
  EXPECT_EQ(rig.notifications().at(0).frame, 96'000);
}

TEST(Selection, ASlightlyLouderVoiceDoesNotTakeOver) {
  Rig rig({.max_heard = 1});
  const Voice first = rig.play(constant(0.5F, 1), {.volume = 0.5F});
  rig.run(10ms);
  const Voice second = rig.play(constant(0.5F, 1), {.volume = 0.6F});
  rig.run(10ms);
  EXPECT_EQ(rig.engine.state(first), VoiceState::kPlaying);
  rig.engine.set_volume(second, 0.8F);
  rig.run(10ms);
  EXPECT_EQ(rig.engine.state(first), VoiceState::kVirtual);
}

TEST(Selection, BusGainsCountAndTheInaudibleTakeNoRoom) {
  Rig rig({.max_heard = 1});
  const Bus ui = rig.engine.bus("ui");
  rig.engine.mute(ui);
  rig.play(constant(0.5F, 1), {.pan = -1, .bus = ui, .priority = 100});
  rig.play(constant(0.25F, 1), {.pan = -1});
  EXPECT_EQ(level_after(rig, 20ms), 0.25F);
  rig.engine.unmute(ui);
  EXPECT_EQ(level_after(rig, 20ms), 0.5F);
}

TEST(Selection, ThousandsOfVoicesComeBackAfterAMute) {
  Rig rig({.max_heard = 64});
  const Sound sound = rig.load(constant(0.001F, 1), {}, {.settings = {.pan = -1, .loop = true, .overlap_gain = 1}});
  rig.engine.mute(rig.engine.bus("sfx"));
  for (int i = 0; i < 3000; ++i) rig.engine.play(sound, {.priority = i, .at = kNow});
  const Voice best = rig.engine.play(sound, {.priority = 3000});
  rig.run(20ms);
  rig.engine.unmute(rig.engine.bus("sfx"));
  EXPECT_NEAR(level_after(rig, 150ms), 0.064, 1e-5);
  EXPECT_EQ(rig.engine.state(best), VoiceState::kPlaying);
}

TEST(Stealing, TheLeastImportantEndsUnlessTheNewcomerIsLessSo) {
  Rig rig({.max_voices = 2});
  const Voice old = rig.play(constant(0.4F, 1), {.pan = -1});
  const Voice kept = rig.play(constant(0.4F, 1), {.pan = -1});
  const Voice refused = rig.play(constant(0.4F, 1), {.pan = -1, .priority = -1, .at = 1000});
  const Voice equal = rig.play(constant(0.4F, 1), {.pan = 1, .at = 2000});
  const Samples out = rig.left(100ms);
  EXPECT_THAT(out, HasNoClick());
  EXPECT_EQ(out.back(), 0.4F);
  for (const Voice voice : {old, refused}) EXPECT_EQ(rig.engine.state(voice), VoiceState::kStopped);
  for (const Voice voice : {kept, equal}) EXPECT_EQ(rig.engine.state(voice), VoiceState::kPlaying);
  EXPECT_THAT(rig.notifications(), testing::Each(testing::Field(&Notification::reason, EndReason::kStolen)));
  EXPECT_EQ(rig.engine.stats().stolen_voices, 2);
}

TEST(Stealing, MusicIsNotDisplacedByEffects) {
  Rig rig({.max_heard = 4, .max_voices = 8});
  const Bus stems = *rig.engine.add_bus("stems", rig.engine.bus("music"));
  const Voice music = rig.play(constant(0.5F, 1), {.volume = 0.01F, .bus = stems});
  const Sound shot = rig.load(constant(0.1F, 1));
  for (int i = 0; i < 5000; ++i) rig.engine.play(shot, {.priority = 1000});
  rig.run(50ms);
  EXPECT_EQ(rig.engine.state(music), VoiceState::kPlaying);
  EXPECT_EQ(rig.engine.stats().voices, 8);
}

}  // namespace
}  // namespace sori::test

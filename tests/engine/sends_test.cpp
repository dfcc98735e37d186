#include "support/rig.hpp"

namespace sori::test {
namespace {

using testing::Each;
using testing::HasSubstr;

class Sends : public testing::Test {
 protected:
  Voice play(PlayOptions options = {}) {
    options.pan = -1;
    return audio.play(sound, options);
  }
  // Every level is reached without a click.
  float level() {
    std::ranges::copy(rig.left(60ms), std::back_inserter(out));
    EXPECT_THAT(out, HasNoClick());
    return out.back();
  }

  Rig rig;
  Engine& audio = rig.engine;
  Sound sound =
      rig.load(constant(0.5F, 0.1), {}, {.settings = {.loop = true, .spatial = {.rolloff_factor = 0, .doppler = 0}}});
  Bus sfx = audio.bus("sfx");
  Bus cave = *audio.add_bus("cave");
  Samples out;
};

TEST_F(Sends, AreInForceFromTheFirstFrameAndFollowTheSendersBusButCountTheMasterOnce) {
  audio.set_volume(cave, 0.5F);
  play({.sends = {{cave, 0.5F}}});
  EXPECT_EQ(level(), 0.625F);
  EXPECT_EQ(out[0], 0.625F);
  audio.set_volume(audio.bus("master"), 0.5F);
  EXPECT_EQ(level(), 0.3125F);
  audio.mute(sfx);
  EXPECT_EQ(level(), 0);
}

TEST_F(Sends, OfAVoiceReplaceThoseOfItsSound) {
  ASSERT_TRUE(audio.set_send(sound, cave, 0.5F));
  const Voice voice = play();
  EXPECT_EQ(level(), 0.75F);
  ASSERT_TRUE(audio.set_send(voice, cave, 0, 40ms));
  EXPECT_EQ(level(), 0.5F);
  ASSERT_TRUE(audio.set_send(voice, cave, 1));
  EXPECT_EQ(level(), 1);
}

TEST_F(Sends, FromABusCanBeAddedWhilePlayingAndFadeOnTheirFrame) {
  audio.set_volume(sfx, 0.5F);
  play();
  EXPECT_EQ(level(), 0.25F);
  ASSERT_TRUE(audio.set_send(sfx, cave, 1, 20ms, 4000));
  EXPECT_EQ(level(), 0.5F);
  for (int i = 0; i <= 4000; ++i) ASSERT_NEAR(out[i], 0.25, 1e-6) << i;
  EXPECT_NEAR(out[4480], 0.375, 1e-5);
  audio.set_volume(sfx, 0.25F);
  EXPECT_EQ(level(), 0.25F);
}

TEST_F(Sends, ArriveInTheSameBlockAlongAChain) {
  const Bus hall = *audio.add_bus("hall");
  ASSERT_TRUE(audio.set_send(hall, cave, 0.5F));
  ASSERT_TRUE(audio.set_send(sfx, hall, 0.5F));
  play();
  EXPECT_THAT(rig.left(20ms), Each(0.875F));
}

TEST_F(Sends, ACycleIsAnErrorThatNamesIt) {
  const Bus inner = *audio.add_bus("inner", cave);
  ASSERT_TRUE(audio.set_send(cave, sfx, 1));
  EXPECT_THAT(audio.set_send(sfx, inner, 1).error().message, HasSubstr(R"("sfx" -> "inner" -> "cave" -> "sfx")"));
  EXPECT_FALSE(audio.set_send(cave, cave, 1));
  EXPECT_FALSE(audio.set_send(audio.bus("master"), cave, 1));
  ASSERT_TRUE(audio.set_send(cave, sfx, 0));
  EXPECT_TRUE(audio.set_send(sfx, inner, 1));
}

TEST_F(Sends, ZonesBlendAsTheListenerAndTheSourceMove) {
  audio.set_space({.pan_width = 1e-3F});
  const Zone zone = *audio.add_zone({.send = {cave, 0.8F}, .position = {0, 100, 0}, .size = {50, 10, 50}, .edge = 4});
  const Voice voice = play({.position = Vec3{-1, 0, 0}, .sends = {{cave, 0}}});
  EXPECT_EQ(level(), 0.5F);
  audio.set_position(voice, {-1, 100, 0});
  EXPECT_NEAR(level(), 0.7, 1e-6);
  audio.set_position(audio.listener(), {0, 93, 0});
  level();
  EXPECT_NEAR(level(), 0.8, 1e-6);
  audio.set_position(audio.listener(), {0, 96, 0});
  for (int i = 0; i < 3; ++i) level();
  EXPECT_NEAR(level(), 0.9, 1e-6);
  audio.remove(zone);
  for (int i = 0; i < 3; ++i) level();
  EXPECT_EQ(level(), 0.5F);
}

}  // namespace
}  // namespace sori::test

#include <gmock/gmock.h>

#include "stage/driver/driver.hpp"
#include "stage/program/scenes.hpp"

namespace sori::stage {
namespace {

using namespace std::chrono_literals;

TEST(Menu, OpensEverySceneByPointerAndComesBackWithItsMusic) {
  Driver driver("menu");
  driver.resize({900, 700});
  for (const SceneEntry& entry : driver.stage().scenes().subspan(1)) {
    driver.click(entry.title);
    EXPECT_EQ(driver.scene_name(), entry.name);
    driver.stage().go_home();
    driver.run(900ms);
    ASSERT_EQ(driver.scene_name(), "menu");
    EXPECT_GT(test::rms(driver.run(200ms)), 0.01) << "after " << entry.name;
  }
  EXPECT_THAT(driver.log(), testing::IsEmpty());
}

TEST(Menu, FollowsTheKeysWithANoteForEachCard) {
  Driver driver("menu");
  driver.audio().mute(driver.audio().bus("music"));
  driver.step();
  driver.key_down(SDLK_LEFT);
  EXPECT_EQ(test::peak(driver.run(100ms)), 0);
  driver.key_down(SDLK_RIGHT);
  EXPECT_GT(test::fit_sine(test::channel(driver.run(100ms), 0), 1174.66).amplitude, 0.03);
  driver.press(SDLK_RETURN);
  EXPECT_EQ(driver.scene_name(), all_scenes()[2].name);
}

TEST(Menu, IsWhereEscapeLeadsAndRemembersTheScene) {
  Driver driver("rhythm");
  driver.press(SDLK_ESCAPE);
  driver.press(SDLK_ESCAPE);
  EXPECT_EQ(driver.scene_name(), "menu");
  EXPECT_FALSE(driver.stage().has_quit());
  driver.press(SDLK_RETURN);
  EXPECT_EQ(driver.scene_name(), "rhythm");
}

}  // namespace
}  // namespace sori::stage

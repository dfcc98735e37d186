#include <filesystem>

#include "bullets/range.hpp"
#include "stage/units/text_file.hpp"

namespace sori::stage {
namespace {

std::string shot(const std::string& settings, const std::string& bullet = "<bullet/>") {
  return "<fire>" + settings + bullet + "</fire>";
}

float speed_from(const std::string& formula) {
  return Range(document(shot("<speed>" + formula + "</speed>"))).run(1)[0].speed;
}

TEST(Bullets, FlyAtTheTargetUnlessToldOtherwise) {
  Range range(document(shot("<speed>2</speed>") + shot("<direction type='absolute'>90</direction>")), "",
              {.pixels_per_speed = 1.5F});
  const auto bullets = range.run(11);
  ASSERT_EQ(bullets.size(), 2);
  EXPECT_NEAR(bullets[0].place.x, 0, 1e-3);
  EXPECT_NEAR(bullets[0].place.y, 30, 1e-3);
  EXPECT_NEAR(bullets[1].place.x, 15, 1e-3);
  EXPECT_NEAR(bullets[1].place.y, 0, 1e-3);
  EXPECT_TRUE(range.run(500).empty());
}

TEST(Bullets, FollowTheirOwnActions) {
  Range range(document(shot("", R"(<bullet><action>
      <changeSpeed><speed>3</speed><term>4</term></changeSpeed>
      <changeDirection><direction type="absolute">270</direction><term>4</term></changeDirection>
      <accel><vertical>3</vertical><term>4</term></accel><wait>10</wait><vanish/></action></bullet>)")),
              "rotation heading");
  const Bullet bullet = range.run(8)[0];
  EXPECT_NEAR(bullet.velocity().x, -3, 1e-4);
  EXPECT_NEAR(bullet.velocity().y, 3, 1e-4);
  EXPECT_NEAR(bullet.rotation(), 225, 1e-2);
  EXPECT_TRUE(range.run(5).empty());
}

TEST(Bullets, FormulasFollowArithmetic) {
  EXPECT_EQ(speed_from("1 + 2*3 - 8/4/2"), 6);
  EXPECT_EQ(speed_from("-(-2)"), 2);
  EXPECT_EQ(speed_from("+.5e1 * -(1\r\n\t- 3)"), 10);
  EXPECT_EQ(speed_from("4 * $rank"), 2);
}

TEST(Bullets, AReferenceReturnsWhereverItsTargetIs) {
  Range nested(document("<actionRef label='inner'><param>7</param></actionRef>" + shot("<speed>2</speed>"),
                        "<action label='outer'><repeat><times>3</times><action label='inner'>" +
                            shot("<speed>$1</speed>") + "</action></repeat></action>"));
  ASSERT_EQ(nested.run(1).size(), 2);
  EXPECT_EQ(nested.field.bullets()[0].speed, 7);
  EXPECT_EQ(nested.field.bullets()[1].speed, 2);

  Range top(document("<actionRef label='top2'/>" + shot(""), "<action label='top2'>" + shot("") + "</action>"));
  EXPECT_EQ(top.run(1).size(), 3);
}

TEST(Bullets, SettingsMayFollowWhatTheyAreFor) {
  Range range(document("<repeat><action><fire><bullet/><speed>4</speed></fire></action><times>3</times></repeat>"));
  ASSERT_EQ(range.run(1).size(), 3);
  EXPECT_EQ(range.field.bullets()[2].speed, 4);
}

TEST(Bullets, AGunRestsOnceAllItsTopActionsHaveEnded) {
  Range range(document(shot(""), "<action label='top2'><wait>20</wait>" + shot("") + "</action>"));
  range.gun.rest = 10;
  EXPECT_EQ(range.run(30).size(), 2);
  EXPECT_EQ(range.run(5).size(), 3);
}

TEST(Bullets, TheSeedDecidesRand) {
  const auto direction = [](std::uint32_t seed) {
    return Range(document(shot("<direction>$rand * 90</direction>")), "", {.seed = seed}).run(1)[0].direction;
  };
  EXPECT_EQ(direction(5), direction(5));
  EXPECT_NE(direction(5), direction(6));
}

TEST(Bullets, CodeSteersThoseWithItsLabel) {
  Range range(document(shot("", "<bullet label='seeker'/>") + shot("", "<bullet label='plain'/>")));
  range.field.steer("seeker", [](Bullet& bullet) { bullet.direction = 90; });
  const auto bullets = range.run(11);
  EXPECT_NEAR(bullets[0].place.x, 10, 1e-3);
  EXPECT_NEAR(bullets[1].place.x, 0, 1e-3);
}

TEST(Bullets, OnesThatSplitForEverStopAtTheLimit) {
  const std::string child = shot("<speed>0</speed>", "<bulletRef label='cell'/>");
  Range range(document(child, "<bullet label='cell'><action>" + child + child + child + "</action></bullet>"));
  EXPECT_EQ(range.run(14).size(), kMaxBullets);
  EXPECT_EQ(range.fault(), "");
}

class OtherGames : public testing::TestWithParam<const char*> {};

TEST_P(OtherGames, EveryFileRunsAndFires) {
  const auto folder = std::filesystem::path("/usr/share/games") / GetParam();
  if (!exists(folder)) GTEST_SKIP() << GetParam() << "-data is not installed";
  int files = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    if (entry.path().extension() != ".xml") continue;
    ++files;
    const auto barrage = read_barrage(entry.path().string());
    ASSERT_TRUE(barrage) << barrage.error().message;
    // A few only steer the bullet that runs them.
    const bool has_fire = read_text(entry.path().string())->find("<fire") != std::string::npos;
    for (const float rank : {0.0F, 0.5F, 1.0F}) {
      Range range(*barrage);
      range.gun.rank = rank;
      range.run(400);
      EXPECT_EQ(range.fault(), "");
      EXPECT_EQ(range.fired > 0, has_fire) << entry.path() << " at rank " << rank;
    }
  }
  EXPECT_GT(files, 60);
}

INSTANTIATE_TEST_SUITE_P(Bullets, OtherGames, testing::Values("noiz2sa", "rrootage"));

}  // namespace
}  // namespace sori::stage

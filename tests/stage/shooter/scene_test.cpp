#include <gmock/gmock.h>

#include "sori/song_clock.hpp"
#include "stage/driver/driver.hpp"
#include "stage/shooter/shooter.hpp"
#include "support/memory_cap.hpp"
#include "support/temp_dir.hpp"

namespace sori::stage {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

std::string bulletml(const std::string& top) {
  return "<bulletml>\n<action label='top'>" + top + "</action></bulletml>";
}

/// Harmless bullets that fly up from the boss.
std::string volleys(int bullets, int wait) {
  return "<repeat><times>9999</times><action><repeat><times>" + std::to_string(bullets) +
         "</times><action><fire><direction type='absolute'>$rand * 90 - 45</direction><bullet/></fire></action>"
         "</repeat><wait>" +
         std::to_string(wait) + "</wait></action></repeat>";
}

/// The scene on a BulletML file.
struct Practice {
  explicit Practice(const std::string& top) : driver("shooter", {dir.write("a.xml", bulletml(top))}) {}

  void mute(const char* bus) { driver.audio().mute(driver.audio().bus(bus)); }
  const shooter::Game& game() { return driver.scene<Shooter>().game(); }

  test::TempDir dir;
  Driver driver;
};

/// How much louder the right is than the left, in decibels.
double lean(const test::Samples& heard) {
  return test::decibels(test::rms(test::channel(heard, 1)) / test::rms(test::channel(heard, 0)));
}

Sound current_music(Engine& audio) {
  for (const MusicVoice& voice : audio.music()) {
    if (voice.role == MusicVoice::Role::kCurrent) return voice.sound;
  }
  return {};
}

TEST(ShooterScene, ShotsAreHeardWhereTheShipIs) {
  Practice practice("");
  practice.mute("music");
  practice.mute("stingers");
  Driver& driver = practice.driver;
  const auto shoot_after = [&](SDL_Keycode key, Seconds time) {
    driver.key_down(key);
    driver.run(time);
    driver.key_up(key);
    driver.key_down(SDLK_z);
    const test::Samples heard = driver.run(500ms);
    driver.key_up(SDLK_z);
    return lean(heard);
  };
  EXPECT_NEAR(shoot_after(SDLK_DOWN, 200ms), 0, 0.5);
  const double halfway = shoot_after(SDLK_LEFT, 700ms);
  EXPECT_LT(halfway, -3);
  EXPECT_LT(shoot_after(SDLK_a, 1s), halfway - 6);
  EXPECT_GT(shoot_after(SDLK_RIGHT, 3s), 12);
}

TEST(ShooterScene, BulletsAreHeardWhereTheyAreFired) {
  for (const int side : {-1, 1}) {
    Practice practice("<fire><direction type='absolute'>" + std::to_string(90 * side) +
                      "</direction><speed>10</speed><bullet><action><wait>25</wait><changeSpeed><speed>0</speed>"
                      "<term>1</term></changeSpeed>" +
                      volleys(10, 5) + "</action></bullet></fire><wait>999</wait>");
    practice.mute("music");
    practice.mute("stingers");
    practice.driver.run(500ms);
    EXPECT_GT(side * lean(practice.driver.run(1s)), 8);
  }
}

TEST(ShooterScene, ThousandsOfBulletsTakeAFewVoicesAndNeverBlare) {
  const auto level_of = [](int bullets, int wait) {
    Practice practice(volleys(bullets, wait));
    practice.mute("music");
    practice.mute("stingers");
    practice.driver.run(200ms);
    const test::Samples heard = practice.driver.run(600ms);
    EXPECT_GE(std::ssize(practice.game().field().bullets()), 47 * bullets / wait);
    EXPECT_LE(practice.driver.audio().stats().heard_voices, 8);
    EXPECT_EQ(practice.driver.audio().stats().dropped_commands, 0);
    EXPECT_THAT(practice.driver.log(), testing::IsEmpty());
    EXPECT_LT(test::peak(heard), 0.4);
    return test::decibels(test::rms(heard));
  };
  const double few = level_of(1, 6);
  const double thousands = level_of(300, 1);
  EXPECT_GT(few, -40);
  EXPECT_GT(thousands, few + 3);
  EXPECT_LT(thousands, few + 14);
}

TEST(ShooterScene, DangerBringsInMoreOfTheMusic) {
  const auto music_under = [](const std::string& top) {
    Practice practice(top);
    practice.mute("sfx");
    practice.mute("stingers");
    practice.driver.run(3500ms);
    return test::decibels(test::rms(practice.driver.run(1s)));
  };
  EXPECT_GT(music_under(volleys(10, 1)), music_under("") + 2);
}

TEST(ShooterScene, TheBossChangesTheMusicOnABarAfterAStingerOnABeat) {
  Driver driver("shooter");
  Engine& audio = driver.audio();
  audio.mute(audio.bus("sfx"));
  audio.mute(audio.bus("music"));
  driver.run(600ms);
  ASSERT_EQ(current_music(audio), audio.find_sound("flight"));

  shooter::Campaign only_boss = driver.scene<Shooter>().game().campaign();
  only_boss.waves = {only_boss.waves.back()};
  shooter::Game game(only_boss);
  game.update({});
  shooter::Soundtrack::make(audio, only_boss)->follow(game);
  driver.run(1600ms);

  constexpr double kBeat = 60.0 / 128;
  const test::Samples left = test::channel(driver.recording(), 0);
  const auto onset =
      std::find_if(left.begin() + test::kRate / 10, left.end(), [](float x) { return std::abs(x) > 1e-3; });
  EXPECT_NEAR(static_cast<double>(onset - left.begin()) / test::kRate, 2 * kBeat, 0.005);
  EXPECT_EQ(current_music(audio), audio.find_sound("conductor"));
  EXPECT_NEAR(audio.song_clock().time().count(), 2.2 - 4 * kBeat, 0.005);
}

TEST(ShooterScene, APauseHoldsTheGameAndTurnsTheMusicDown) {
  Driver driver("shooter");
  const shooter::Game& game = driver.scene<Shooter>().game();
  driver.run(1500ms);
  const double playing = test::rms(driver.run(1s));
  driver.press(SDLK_p);
  const Place held = game.field().bullets()[0].place;
  driver.run(700ms);
  EXPECT_NEAR(test::decibels(test::rms(driver.run(1s)) / playing), -12, 4);
  EXPECT_EQ(game.field().bullets()[0].place, held);
  EXPECT_TRUE(driver.shows("Paused"));

  driver.press(SDLK_p);
  driver.run(300ms);
  EXPECT_NEAR(test::decibels(test::rms(driver.run(1s)) / playing), 0, 4);
  driver.send({.type = Event::Type::kFocusLost});
  driver.step();
  EXPECT_TRUE(driver.shows("Paused"));
  driver.press(SDLK_ESCAPE);
  EXPECT_EQ(driver.scene_name(), "menu");
}

TEST(ShooterScene, GameOverEndsTheMusicAndEnterStartsAgain) {
  const test::TempDir settings;
  Driver driver("shooter", {}, {.settings = settings / ""});
  const auto game = [&]() -> const shooter::Game& { return driver.scene<Shooter>().game(); };
  driver.key_down(SDLK_UP);
  driver.run(1s);
  driver.key_up(SDLK_UP);
  for (int seconds = 0; seconds < 60 && !game().is_over(); ++seconds) driver.run(1s);
  driver.run(2s);
  ASSERT_TRUE(driver.shows("Game over"));
  EXPECT_FALSE(current_music(driver.audio()));
  const std::int64_t score = game().score();

  driver.press(SDLK_RETURN);
  driver.run(200ms);
  EXPECT_EQ(game().lives(), shooter::kStartingLives);
  EXPECT_EQ(game().score(), 0);
  EXPECT_EQ(driver.stage().setting("shooter-best"), std::to_string(score));
  EXPECT_EQ(current_music(driver.audio()), driver.audio().find_sound("flight"));
  EXPECT_THAT(driver.log(), testing::IsEmpty());
}

TEST(ShooterScene, ABadFileIsRefusedWithItsLine) {
  const test::TempDir dir;
  const Arguments file{dir.write("a.xml", bulletml("<wait>1+</wait>"))};
  EXPECT_THAT(Driver::error_of("shooter", file), HasSubstr("a.xml:2: in the formula"));
  dir.write("a.xml", bulletml(""));
  dir.write("a.looks", "\nsound flight");
  EXPECT_THAT(Driver::error_of("shooter", file), HasSubstr("a.looks:2: the shooter's bank has no sound \"flight\""));
  dir.write("a.looks", "\n\nimage a.xml");
  EXPECT_THAT(Driver::error_of("shooter", file), testing::AllOf(HasSubstr("a.looks:3: "), HasSubstr("not a PNG")));
  ASSERT_TRUE((Bitmap{257, 1, std::vector<std::uint32_t>(257)}.save_png(dir / "wide.png")));
  dir.write("a.looks", "image wide.png");
  const sori::test::MemoryCap cap(256);
  EXPECT_THAT(Driver::error_of("shooter", file), HasSubstr("a.looks:1: a bullet's image has at most 256 pixels"));
}

TEST(ShooterScene, AFileThatHangsCanBeMendedAndReadAgain) {
  Practice practice("<actionRef label='top'/>");
  practice.driver.step(2);
  EXPECT_TRUE(practice.driver.shows("a.xml:2: one frame takes over"));
  practice.dir.write("a.xml", bulletml("<fire>"));
  practice.driver.press(SDLK_r);
  EXPECT_TRUE(practice.driver.shows("is not closed"));
  practice.dir.write("a.xml", bulletml(volleys(7, 100)));
  practice.driver.press(SDLK_r);
  EXPECT_FALSE(practice.driver.shows("one frame takes over"));
  EXPECT_EQ(practice.game().field().bullets().size(), 7);
}

TEST(ShooterScene, AFileThatHangsEndsAnUnattendedRun) {
  const test::TempDir dir;
  Driver driver("shooter", {dir.write("a.xml", bulletml("<wait>1/0</wait>"))}, {.unattended = true});
  driver.step(3);
  ASSERT_FALSE(driver.stage().outcome());
  EXPECT_THAT(driver.stage().outcome().error().message, HasSubstr("a.xml:2: the formula divides by zero"));
}

}  // namespace
}  // namespace sori::stage

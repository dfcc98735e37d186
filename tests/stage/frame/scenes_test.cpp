#include <gmock/gmock.h>

#include <numbers>

#include "stage/driver/driver.hpp"
#include "support/temp_dir.hpp"
#include "synth/track.hpp"

namespace sori::stage {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;

/// Notes the frame's calls.
struct Witness final : Scene {
  explicit Witness(std::vector<std::string>& its_calls) : calls(its_calls) {}
  Result<> init(const Arguments& arguments) override {
    calls.emplace_back("init");
    return arguments.file.empty() ? Result<>() : fail(arguments.file + ": it is broken");
  }
  bool handle(const Event& event) override {
    if (event.type == Event::Type::kKeyUp) calls.emplace_back("key up");
    return false;
  }
  void render(const Canvas&) override {}
  void release() override { calls.emplace_back("release"); }
  bool may_leave() override { return !has_unsaved_work; }

  std::vector<std::string>& calls;
  bool has_unsaved_work = false;
};

/// Two scenes with a bank and a tone each, and one with an engine of its own.
struct Scenes : testing::Test {
  std::string bank(const std::string& name, double hz) {
    synth::Track tone(1, 1);
    tone.add_wave(0, 1, [hz](double time) { return 0.5 * std::sin(2 * std::numbers::pi * hz * time); });
    EXPECT_TRUE(tone.save(files / (name + ".wav")));
    return files.write(name + ".json", R"({"sounds": {")" + name + R"(": {"file": ")" + name +
                                           R"(.wav"}}, "scenes": {")" + name + R"(": {"music": ")" + name +
                                           R"(", "fade": 0.5}}})");
  }
  StageOptions options() {
    const auto make = [this] { return std::make_unique<Witness>(calls); };
    return {.scenes = {{.name = "home", .make = make, .bank = bank("home", 400)},
                       {.name = "away", .make = make, .bank = bank("away", 1000)},
                       {.name = "tool", .make = make, .own_engine = true}}};
  }
  /// How loud the two tones are over the next tenth of a second.
  std::pair<double, double> tones() {
    const test::Samples heard = test::channel(driver.run(100ms), 0);
    return {test::fit_sine(heard, 400).amplitude, test::fit_sine(heard, 1000).amplitude};
  }
  static auto hears(bool home, bool away) {
    const auto level = [](bool is_heard) {
      return is_heard ? testing::Matcher<double>(testing::Gt(0.1)) : testing::Lt(0.005);
    };
    return testing::Pair(level(home), level(away));
  }
  void go_to(const std::string& name, const Arguments& arguments = {}) {
    driver.stage().go_to(name, arguments);
    driver.run(700ms);
  }

  test::TempDir files;
  std::vector<std::string> calls;
  Driver driver{"home", {}, options()};
};

TEST_F(Scenes, CrossfadeToTheBanksSceneAndThenUnloadTheOldBank) {
  driver.run(600ms);
  EXPECT_THAT(tones(), hears(true, false));
  driver.stage().go_to("away");
  driver.run(200ms);
  EXPECT_THAT(tones(), hears(true, true));
  driver.run(2s);
  EXPECT_THAT(tones(), hears(false, true));
  EXPECT_FALSE(driver.audio().find_sound("home"));
  EXPECT_THAT(calls, ElementsAre("init", "release", "init"));
  EXPECT_THAT(driver.log(), ElementsAre());
}

TEST_F(Scenes, KeepTheirBankThroughAQuickReturn) {
  go_to("away");
  driver.press(SDLK_ESCAPE);
  driver.run(3s);
  EXPECT_THAT(tones(), hears(true, false));
}

TEST_F(Scenes, LeaveNoPauseOrMuteBehind) {
  driver.audio().pause(driver.audio().bus("music"));
  driver.audio().mute(driver.audio().bus("master"));
  go_to("away");
  EXPECT_THAT(tones(), hears(false, true));
}

TEST_F(Scenes, WithTheirOwnEngineFindNothingAndLeaveNothing) {
  go_to("tool");
  EXPECT_FALSE(driver.audio().find_sound("home"));
  ASSERT_TRUE(driver.audio().add_bus("cave"));
  go_to("home");
  EXPECT_FALSE(driver.audio().find_bus("cave"));
  EXPECT_THAT(tones(), hears(true, false));
}

TEST_F(Scenes, FallSilentAndLetGoOfKeysWithoutTheFocus) {
  driver.key_down(SDLK_LEFT);
  EXPECT_TRUE(driver.stage().is_down(SDL_SCANCODE_LEFT));
  driver.send({.type = Event::Type::kFocusLost});
  EXPECT_FALSE(driver.stage().is_down(SDL_SCANCODE_LEFT));
  EXPECT_EQ(calls.back(), "key up");
  driver.run(600ms);
  EXPECT_THAT(tones(), hears(false, false));
  driver.send({.type = Event::Type::kFocusGained});
  driver.run(100ms);
  EXPECT_THAT(tones(), hears(true, false));
}

TEST_F(Scenes, CanHoldUpLeavingAndQuitting) {
  go_to("away");
  driver.scene<Witness>().has_unsaved_work = true;
  driver.press(SDLK_ESCAPE);
  driver.send({.type = Event::Type::kQuit});
  driver.step();
  EXPECT_EQ(driver.scene_name(), "away");
  EXPECT_FALSE(driver.stage().has_quit());
  driver.stage().leave_anyway();
  driver.step();
  EXPECT_TRUE(driver.stage().has_quit());
}

TEST_F(Scenes, ThatFailLeadHomeWithTheReason) {
  go_to("away", {.file = "100%s.usp"});
  EXPECT_EQ(driver.scene_name(), "home");
  EXPECT_TRUE(driver.shows("100%s.usp: it is broken"));
  EXPECT_THAT(tones(), hears(true, false));
}

TEST_F(Scenes, ShowTheFrameRateOnRequest) {
  driver.run(2500ms);
  EXPECT_FALSE(driver.shows("FPS"));
  driver.press(SDLK_F3);
  EXPECT_TRUE(driver.shows("60 FPS"));
}

}  // namespace
}  // namespace sori::stage

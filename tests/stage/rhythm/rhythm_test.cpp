#include "stage/rhythm/rhythm.hpp"

#include <gmock/gmock.h>

#include <cmath>

#include "stage/driver/driver.hpp"
#include "stage/rhythm/song.hpp"
#include "support/eventually.hpp"
#include "support/simulated_backend.hpp"
#include "support/temp_dir.hpp"

namespace sori::stage {
namespace {

using namespace std::chrono_literals;
using Screen = Rhythm::Screen;

constexpr std::array kFingers{SDLK_d, SDLK_f, SDLK_j, SDLK_k};

double tone_level(std::span<const float> stereo, int key) {
  return test::fit_sine(test::channel(stereo, 0), 440 * std::exp2((key - 69) / 12.0)).amplitude;
}

struct RhythmGame : testing::Test {
  RhythmGame() { driver.click("Hard"); }

  void run_until(Seconds time) {
    for (int guard = 0; game.performance().time() < time && guard < 6000; ++guard) driver.step();
  }
  /// Presses a note's key this much late, and has the event arrive only after a further delay.
  void hit(std::size_t index, Seconds error = 0s, Seconds delay = 0s) {
    const ChartNote note = judge().chart()[index];
    run_until(note.time + error + delay);
    driver.key_down(kFingers[note.lane], {},
                    after(driver.stage().now(), note.time + error - game.performance().time()));
    driver.key_up(kFingers[note.lane]);
  }
  const Judge& judge() const { return game.performance().judge(); }

  Driver driver{"rhythm"};
  Rhythm& game = driver.scene<Rhythm>();
};

TEST_F(RhythmGame, JudgesAPressByItsTimestampAndNotItsUpdate) {
  hit(0, 7ms, 150ms);
  hit(1, -50ms, 100ms);
  ASSERT_EQ(judge().errors().size(), 2U);
  EXPECT_NEAR(judge().errors()[0].count(), 0.007, 1e-4);
  EXPECT_NEAR(judge().errors()[1].count(), -0.05, 1e-4);
  driver.step();
  EXPECT_TRUE(driver.shows("Great\n50 ms early"));
}

TEST_F(RhythmGame, DropsTheTuneAtAMissAndBringsItBackAtAHit) {
  // The verse opens A4, C5, E5, D5. The band has no D5 here, and its E5s are short and soft.
  run_until(judge().chart()[2].time);
  EXPECT_EQ(judge().count(Verdict::kMiss), 2);
  driver.run(150ms);
  const double dropped = tone_level(driver.run(150ms), 76);
  hit(3);
  driver.run(33ms);
  const double restored = tone_level(driver.run(150ms), 74);
  EXPECT_GT(restored, 0.08);
  EXPECT_LT(dropped, restored / 4);
}

TEST_F(RhythmGame, PausesInSilenceAndGoesOnFromABarBefore) {
  hit(0);
  hit(1);
  driver.send({.type = Event::Type::kFocusLost});
  driver.send({.type = Event::Type::kFocusGained});
  ASSERT_EQ(game.screen(), Screen::kPaused);
  driver.run(300ms);
  const Seconds paused_at = game.performance().time();
  driver.press(SDLK_d);
  EXPECT_EQ(test::peak(driver.run(2s)), 0);
  EXPECT_EQ(game.performance().time(), paused_at);

  driver.key_down(SDLK_ESCAPE);
  EXPECT_GT(test::rms(driver.run(300ms)), 0.01);
  EXPECT_NEAR((paused_at - game.performance().time()).count(), 1.92 - 0.3, 0.05);
  driver.press(SDLK_d);
  hit(2);
  EXPECT_EQ(judge().combo(), 3);
  EXPECT_EQ(judge().accuracy(), 1);
}

TEST_F(RhythmGame, StartsAgainFromAPause) {
  hit(0);
  driver.press(SDLK_ESCAPE);
  driver.click("Start again");
  EXPECT_LT(game.performance().time(), 100ms);
  EXPECT_EQ(judge().score(), 0);
  EXPECT_GT(test::rms(driver.run(500ms)), 0.02);
  hit(0);
  EXPECT_EQ(judge().count(Verdict::kPerfect), 1);
  EXPECT_THAT(driver.log(), testing::IsEmpty());
}

TEST(RhythmSong, SoundsEachNoteOfTheChartOnTimeAndEndsInResults) {
  Driver driver("rhythm", {}, {.unattended = true});
  const test::Samples heard = driver.run(69s);
  const auto around = [&](double seconds) {
    return std::span(heard).subspan(2 * std::lround(seconds * 48'000), 2 * 2'400);
  };
  int last_key = 0;
  for (const song::TuneNote& note : song::tune()) {
    const double time = note.beat * song::kBeatSeconds;
    const double after = tone_level(around(time + 0.005), note.key);
    EXPECT_GT(after, 0.07) << "at beat " << note.beat;
    if (std::exchange(last_key, note.key) == note.key) continue;
    EXPECT_LT(tone_level(around(time - 0.05), note.key), after * 0.6) << "at beat " << note.beat;
  }
  EXPECT_LT(test::peak(heard), 1);

  const Rhythm& game = driver.scene<Rhythm>();
  const Judge& judge = game.performance().judge();
  EXPECT_EQ(game.screen(), Screen::kResults);
  EXPECT_EQ(judge.count(Verdict::kPerfect), std::ssize(judge.chart()));
  EXPECT_EQ(judge.grade(), 'S');
  EXPECT_TRUE(driver.shows("100.0%"));
  EXPECT_THAT(driver.log(), testing::IsEmpty());
}

/// A television that is 120 ms later than it says.
struct RhythmCalibration : testing::Test {
  StageOptions options() {
    backend = std::make_shared<test::SimulatedBackend>();
    backend->plug({.id = "tv"});
    return {.audio = {.backend = backend}, .settings = settings / ""};
  }

  /// Taps whenever a click comes out, by the sound alone.
  void tap_along(Driver& driver) {
    driver.run(300ms);
    HostTime heard = driver.stage().now();
    for (int taps = 0, guard = 0; taps < kCalibrationTaps && guard < 100'000; ++guard) {
      heard += 250us;
      while (driver.stage().now() < heard + kUnreported) driver.step();
      const std::span<const float> frame = backend->heard_at(heard);
      if (frame.empty() || std::abs(frame[0]) < 0.1F) continue;
      const SDL_Keycode key = taps % 2 == 0 ? SDLK_j : SDLK_SPACE;
      driver.key_down(key, {}, heard + kUnreported);
      driver.key_up(key);
      heard += 550ms;
      ++taps;
    }
    driver.step();
  }

  static constexpr auto kUnreported = 120ms;
  test::TempDir settings;
  std::shared_ptr<test::SimulatedBackend> backend;
};

TEST_F(RhythmCalibration, FindsTheDelayAndKeepsItBetweenRuns) {
  {
    Driver driver("rhythm", {}, options());
    // Loading takes real time, which the simulated device does not wait for.
    ASSERT_TRUE(test::eventually(
        [&] { return driver.audio().load_state(driver.audio().find_sound("rhythm.click")) == LoadState::kReady; }));
    driver.run(500ms);
    driver.click("Calibrate");
    tap_along(driver);
    ASSERT_TRUE(driver.shows("You tapped 12")) << driver.text();
    driver.click("Keep");
  }
  Driver driver("rhythm", {}, options());
  driver.run(500ms);
  EXPECT_NEAR(active_offset(driver.audio()).value_or(0s).count(), 0.12, 0.003);
  driver.click("Calibrate");
  driver.click("Reset to 0 ms");
  EXPECT_EQ(active_offset(driver.audio()), 0s);
  EXPECT_EQ(Calibration::from_text(driver.stage().setting("calibration.txt"))->offset("tv"), 0s);
}

TEST_F(RhythmCalibration, NamesADamagedFileAndPlaysOn) {
  settings.write("calibration.txt", "sori calibration 1\nsoon\n");
  Driver driver("rhythm", {}, options());
  EXPECT_THAT(driver.text(), testing::ContainsRegex("calibration.txt: .*line 2"));
  EXPECT_TRUE(driver.shows("Easy"));
}

}  // namespace
}  // namespace sori::stage

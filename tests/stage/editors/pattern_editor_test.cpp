#include "stage/editors/pattern_editor.hpp"

#include "editor_files.hpp"
#include "stage/driver/driver.hpp"

namespace sori::stage {
namespace {

class PatternEditing : public EditorFiles {
 protected:
  Vec2 at(Place place) { return driver.scene<PatternEditor>().view().to_window(place); }

  std::string saved() {
    driver.press(SDLK_s, {.ctrl = true});
    return text("a.usp");
  }

  static constexpr std::string_view kTwo = "2\nIdle -120 0 0.5\nWalk 120 40 0\n";
  Driver driver{"pattern", {.file = dir.write("a.usp", kTwo)}};
};

TEST_F(PatternEditing, AClickAddsAWaypointMeasuredFromTheCentre) {
  EXPECT_EQ(at({}), driver.scene<PatternEditor>().view().area().centre());
  driver.click(at({300, -200}));
  EXPECT_EQ(saved(), "3\nIdle -120 0 0.5\nWalk 120 40 0\nWalk 300 -200 0\n");
  const Rect pointer = driver.find("x 300   y -200").value();
  EXPECT_LT(pointer.x, 40);
  EXPECT_GT(pointer.y, 670);
}

TEST_F(PatternEditing, MovesDeletesUndoesAndRedoes) {
  driver.drag(at({120, 40}), at({200, -100}));
  driver.click(at({-120, 0}));
  driver.press(SDLK_DELETE);
  EXPECT_EQ(saved(), "1\nWalk 200 -100 0\n");
  driver.press(SDLK_z, {.ctrl = true});
  driver.click("Undo");
  EXPECT_EQ(saved(), kTwo);
  driver.click("Redo");
  EXPECT_EQ(saved(), "2\nIdle -120 0 0.5\nWalk 200 -100 0\n");
}

TEST_F(PatternEditing, TakesRelativeCoordinatesAndSpeedsPerFrame) {
  driver.click("Relative");
  driver.enter("dx", "+300");
  driver.enter("dy", "-400");
  driver.enter("Wait (s)", "1.25");
  driver.click("State");
  driver.click("idle");
  driver.click("Its own speed");
  driver.click("Pixels a frame");
  driver.enter("##own speed", "5");
  EXPECT_THAT(driver.text(),
              AllOf(HasSubstr("36.9° clockwise"), HasSubstr("500.0 px"), HasSubstr("180, -400 after 2.17 s")));
  EXPECT_EQ(saved(), "2\nIdle -120 0 0.5\nIdle 180 -400 1.25 300\n");
}

TEST_F(PatternEditing, WhatIsBeingTypedStaysWithItsWaypoint) {
  driver.click("x");
  driver.type("77");
  driver.click(at({-120, 0}));
  EXPECT_EQ(saved(), "2\nIdle -120 0 0.5\nWalk 77 40 0\n");
}

TEST_F(PatternEditing, ABadFileShowsItsLineAndTheDocumentStays) {
  driver.click("Open");
  driver.enter("##path", dir.write("bad.usp", "1\nWalk 1 two 0"));
  EXPECT_THAT(driver.text(), HasSubstr("bad.usp:2: y must be a number"));
  driver.click("OK");
  driver.click("Cancel");
  EXPECT_EQ(saved(), kTwo);
}

TEST_F(PatternEditing, OpensAFileChosenFromTheList) {
  dir.write("b ##%s.usp", "1\nIdle 7 8 0");
  driver.click("Open");
  driver.click("b ##%s.usp");
  driver.click("Choose");
  EXPECT_THAT(driver.text(), HasSubstr("Waypoint 1 of 1"));
}

TEST_F(PatternEditing, AsksBeforeEveryWayOfDroppingWork) {
  driver.click(at({0, 100}));
  const std::vector<std::function<void()>> ways{[&] { driver.click("New"); }, [&] { driver.click("Open"); },
                                                [&] { driver.press(SDLK_ESCAPE); },
                                                [&] { driver.send({.type = Event::Type::kQuit}); }};
  for (const auto& way : ways) {
    way();
    driver.step(2);
    EXPECT_THAT(driver.text(), HasSubstr("Save your changes?"));
    driver.press(SDLK_ESCAPE);
    EXPECT_THAT(driver.text(), AllOf(HasSubstr("Waypoint 3 of 3"), Not(HasSubstr("Save your changes?"))));
  }
  ways.back()();
  driver.step(2);
  driver.click("Save changes");
  EXPECT_TRUE(driver.stage().has_quit());
  EXPECT_THAT(text("a.usp"), HasSubstr("Walk 0 100 0"));
}

TEST_F(PatternEditing, AsksBeforeSavingOverAnotherFile) {
  driver.click("Save as");
  driver.enter("##path", dir.write("b.usp", "precious"));
  EXPECT_EQ(text("b.usp"), "precious");
  driver.click("Replace");
  EXPECT_EQ(text("b.usp"), kTwo);
}

TEST_F(PatternEditing, PlaysTheChosenSoundUntilStopped) {
  driver.click("Sound...");
  driver.enter("##path", tone("tone.wav", 400, 0.1));
  EXPECT_THAT(driver.recording(), test::IsSilent());
  driver.click("Play");
  EXPECT_GT(test::fit_sine(test::channel(driver.run(300ms), 0), 400).sinad_db, 60);
  driver.key_down(SDLK_SPACE);
  EXPECT_THAT(test::channel(driver.run(100ms), 0), AllOf(test::HasNoClick(), test::EndsInSilence()));
}

using PatternRun = EditorFiles;

TEST_F(PatternRun, ThePanKeepsToTheWaypointsAndTheirTiming) {
  const std::string file = dir.write("a.usp", "3\nIdle -600 0 0.5\nWalk 600 0 0.25\nWalk 0 0 0 2400\n");
  Driver driver("pattern", {.file = file, .speed = 1200, .sound = tone("tone.wav", 1000, 0.1)});
  const test::Samples heard = driver.run(2.3s);
  // Where the unit is, as the balance of one cycle of the tone gives it.
  const auto heard_x = [&](double seconds) {
    const auto cycle = std::span(heard).subspan(2 * std::lround(seconds * 48'000), 2 * 48);
    const double left = test::rms(test::channel(cycle, 0));
    const double right = test::rms(test::channel(cycle, 1));
    return 640 * (right * right - left * left) / (right * right + left * left);
  };
  for (const auto& [seconds, x] : std::vector<std::pair<double, double>>{{0, -600},
                                                                         {0.49, -600},
                                                                         {0.75, -300},
                                                                         {1, 0},
                                                                         {1.25, 300},
                                                                         {1.52, 600},
                                                                         {1.74, 600},
                                                                         {1.875, 300},
                                                                         {2.2, 0}}) {
    // The engine mixes a block ahead, which at the top speed here is 7 pixels.
    EXPECT_NEAR(heard_x(seconds), x, 10) << seconds;
  }
  EXPECT_THAT(driver.log(), testing::IsEmpty());
}

TEST_F(PatternRun, ABadFileOrSoundKeepsItFromStarting) {
  EXPECT_THAT(Driver::error_of("pattern", {.file = dir.write("a.usp", "1\nRun 0 0 0")}), HasSubstr("a.usp:2: "));
  EXPECT_THAT(Driver::error_of("pattern", {.sound = dir / "a.usp"}), HasSubstr("a.usp: "));
}

TEST_F(PatternRun, TheSampleIsSavedAsACopy) {
  Driver driver("pattern");
  const std::string sample = driver.stage().content("editors/patrol.usp");
  const std::string before = read_text(sample).value();
  driver.click("Delete");
  driver.click("Save");
  driver.enter("##path", dir / "mine");
  EXPECT_EQ(read_pattern(dir / "mine.usp")->waypoints.size() + 1, read_pattern(sample)->waypoints.size());
  EXPECT_EQ(read_text(sample).value(), before);
}

}  // namespace
}  // namespace sori::stage

#include <imgui.h>

#include "editor_files.hpp"
#include "stage/driver/driver.hpp"
#include "stage/units/unit_design.hpp"

namespace sori::stage {
namespace {

class UnitEditing : public EditorFiles {
 protected:
  /// A unit that stands still, on a sheet of four cells of which it shows two.
  std::string make_unit() {
    EXPECT_TRUE((Bitmap{64, 16, std::vector<std::uint32_t>(1024, 0xff00ff00)}.save_png(dir / "s.png")));
    dir.write("a.ani", "sheet s.png\nframe 0 0 16 16 0.25\nframe 16 0 16 16 0.25\n");
    return dir.write("u.unit", "name Old\nanimation idle a.ani\n");
  }

  void choose(std::string_view field, std::string_view item) {
    driver.click(field);
    // The open list is drawn last, after any field that shows the same word.
    int last = 0;
    while (driver.find(item, last + 1)) ++last;
    driver.click(item, last);
  }

  void pick(std::string_view command, const std::string& file) {
    driver.click(command);
    driver.enter("##path", file);
  }

  /// The updates in which a sound starts, over two seconds.
  std::vector<int> onsets() {
    std::vector<int> starts;
    bool was_loud = true;
    for (int update = 0; update < 120; ++update) {
      const bool is_loud = test::peak(driver.run(kStep)) > 0;
      if (is_loud && !was_loud) starts.push_back(update);
      was_loud = is_loud;
    }
    return starts;
  }

  Driver driver{"unit", {.file = make_unit()}};
};

TEST_F(UnitEditing, ShortcutsWorkFromAFieldWhoseTextThenStaysBehind) {
  driver.click("Name");
  driver.press(SDLK_END);
  driver.type("er");
  driver.press(SDLK_s, {.ctrl = true});
  EXPECT_THAT(text("u.unit"), HasSubstr("name Older\n"));
  driver.click("Name");
  driver.press(SDLK_n, {.ctrl = true});
  EXPECT_THAT(driver.text(), AllOf(HasSubstr("untitled.unit"), Not(HasSubstr("Older")), Not(HasSubstr("not saved"))));
}

TEST_F(UnitEditing, EnterSavesWhenAskedOnTheWayOut) {
  driver.enter("Name", "New");
  driver.press(SDLK_q, {.ctrl = true});
  EXPECT_FALSE(driver.stage().has_quit());
  driver.press(SDLK_RETURN);
  EXPECT_TRUE(driver.stage().has_quit());
  EXPECT_THAT(text("u.unit"), HasSubstr("name New\n"));
}

TEST_F(UnitEditing, DrawsANameFromAFileInAnyScript) {
  pick("Open", dir.write("g.unit", "name ხმა"));
  EXPECT_NE(ImGui::GetIO().FontDefault->FindGlyphNoFallback(0x10ee), nullptr);
}

TEST_F(UnitEditing, SavesEveryFieldAndTheAnimation) {
  driver.enter("Name", "100% \"new\" #1");
  choose("Kind", "ball");
  driver.enter("Speed", "75.5");
  pick("Pattern...", dir.write("other/p.usp", "1\nIdle 5 5 0"));
  driver.click("Repeat it");
  driver.enter("##seconds", "0.5", 1);
  driver.click("Add frame");
  driver.click("Save");

  const UnitDesign unit = read_unit(dir / "u.unit").value();
  EXPECT_EQ(unit.name, "100% \"new\" #1");
  EXPECT_EQ(unit.kind, UnitKind::kBall);
  EXPECT_EQ(unit.speed, 75.5F);
  EXPECT_TRUE(unit.loop);
  EXPECT_THAT(text("u.unit"), HasSubstr("pattern other/p.usp\n"));
  EXPECT_THAT(text("a.ani"), testing::EndsWith("frame 0 0 16 16 0.25\nframe 16 0 16 16 0.5\nframe 32 0 16 16 0.5\n"));
}

TEST_F(UnitEditing, ThePreviewFollowsASoundPutOnAFrameAndItsTime) {
  pick("Add a file...", tone("tick.wav", 1000, 0.01));
  choose("##when", "frame");
  driver.enter("##on frame", "2");
  std::vector<int> starts = onsets();
  ASSERT_EQ(starts.size(), 4);
  EXPECT_EQ(starts[3] - starts[2], 30);

  driver.enter("##seconds", "0.5");
  starts = onsets();
  ASSERT_GE(starts.size(), 2);
  EXPECT_EQ(starts[1] - starts[0], 45);

  driver.click("Stop");
  EXPECT_THAT(onsets(), testing::IsEmpty());
}

TEST_F(UnitEditing, ASoundOnAStatePlaysWhenTheUnitEntersIt) {
  pick("Add a file...", tone("ouch.wav", 500, 0.5));
  choose("##on", "hurt");
  driver.run(50ms);
  EXPECT_THAT(driver.run(200ms), test::IsSilent());
  driver.click("Hurt");
  EXPECT_NEAR(test::fit_sine(test::channel(driver.run(200ms), 0), 500).amplitude, 0.5 * test::kCentre, 0.01);
}

TEST_F(UnitEditing, ABanksSoundIsHeardOnceThatBankIsLoaded) {
  tone("hum.wav", 300, 0.1);
  driver.click("Add a bank's sound");
  driver.enter("##id", "hum");
  choose("##when", "loop");
  EXPECT_THAT(driver.text(), HasSubstr("in no loaded bank"));
  pick("Hear with a bank...", dir.write("bank.json", R"({"sounds": {"hum": {"file": "hum.wav"}}})"));
  driver.run(100ms);
  EXPECT_GT(test::fit_sine(test::channel(driver.run(200ms), 0), 300).amplitude, 0.3);
  EXPECT_THAT(driver.log(), testing::IsEmpty());
}

TEST_F(UnitEditing, StartsSavesAndLoadsAnAnimation) {
  driver.click("walk##state");
  pick("Sheet...", dir / "s.png");
  driver.enter("##x", "48");
  pick("Save .ani", dir / "other/w");
  EXPECT_EQ(text("other/w.ani"), "version 1\nsheet ../s.png\nloop yes\nframe 48 0 16 16 0.1\n");
  driver.click("die##state");
  pick("Load .ani", dir / "other/w.ani");
  pick("Save as", dir / "other/v.unit");
  EXPECT_THAT(text("other/v.unit"), HasSubstr("animation idle ../a.ani\nanimation walk w.ani\nanimation die w.ani\n"));
}

TEST_F(UnitEditing, WhatCannotBeUsedLeavesTheOpenUnit) {
  dir.write("not.wav", "text");
  for (const auto& [content, error] :
       {std::pair("name B\nkind boss", "b.unit:2: the kind must be player, enemy or ball"),
        std::pair("name B\nsound idle start not.wav", "not.wav: ")}) {
    pick("Open", dir.write("b.unit", content));
    EXPECT_THAT(driver.text(), HasSubstr(error));
    driver.press(SDLK_RETURN);
    driver.click("Cancel");
  }
  driver.click("Save");
  EXPECT_THAT(text("u.unit"), HasSubstr("version 1\nname Old\n"));
}

TEST_F(UnitEditing, AChangedAnimationAloneIsAskedAbout) {
  driver.enter("##width", "8");
  driver.click("Menu");
  EXPECT_EQ(driver.scene_name(), "unit");
  driver.click("Discard");
  EXPECT_EQ(driver.scene_name(), "menu");
  EXPECT_THAT(text("a.ani"), HasSubstr("frame 0 0 16 16"));
}

TEST_F(UnitEditing, ASoundCanBeRemovedInTheSmallestWindow) {
  driver.resize({800, 450});
  pick("Add a file...", tone("tick.wav", 1000, 0.01));
  EXPECT_GT(driver.find("Remove##sound")->width, 60);
  driver.click("Remove##sound");
  EXPECT_THAT(driver.text(), Not(HasSubstr("tick.wav")));
}

TEST_F(UnitEditing, DrawsTheSprite) {
  const Bitmap picture = driver.picture();
  const Vec2 middle = driver.find("listener")->corner() - Vec2{8, 9};
  EXPECT_EQ(picture.at(static_cast<int>(middle.x), static_cast<int>(middle.y)), 0xff00ff00);
}

using UnitSample = EditorFiles;

TEST_F(UnitSample, IsHeardOnTheLeftAndSavedAsACopy) {
  Driver driver("unit");
  const test::Samples heard = driver.run(1s);
  EXPECT_GT(test::rms(test::channel(heard, 0)), 2 * test::rms(test::channel(heard, 1)));

  const std::string sample = driver.stage().content("editors/drone.unit");
  const UnitDesign before = read_unit(sample).value();
  driver.click("Delete frame");
  driver.click("Save");
  driver.enter("##path", dir / "mine.unit");
  EXPECT_EQ(read_unit(sample).value(), before);
  EXPECT_EQ(read_unit(dir / "mine.unit")->animation(UnitState::kIdle).path, path("mine-idle.ani"));
  EXPECT_THAT(driver.log(), testing::IsEmpty());
}

}  // namespace
}  // namespace sori::stage

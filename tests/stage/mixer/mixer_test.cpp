#include <fmt/core.h>
#include <gtest/gtest.h>
#include <imgui.h>

#include <thread>

#include "sori/inspector.hpp"
#include "stage/driver/driver.hpp"
#include "support/rig.hpp"
#include "support/timeline_files.hpp"

namespace sori::stage {
namespace {

using namespace test;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr std::string_view kMixerBank = R"({
  "buses": {"radio": {"effects": [{"type": "high_pass", "frequency": 8000}]}},
  "sounds": {
    "hum": {"file": "200.wav", "loop": true, "volume": VOLUME, "tags": ["loops"]},
    "once": {"file": "300.wav", "cooldown": 5},
    "motor": {"file": "300.wav", "loop": true, "curves": {"load": {"volume": [[10, 0], [30, 1]]}}},
    "step": {"switch": "surface", "cases": {"grass": "200.wav", "stone": "300.wav"}},
    "static": {"file": "300.wav", "loop": true, "bus": "radio"},
    "theme": {"file": "400.wav", "bus": "music", "loop": true}},
  "playlists": {"jukebox": {"sounds": ["theme"]}},
  "snapshots": {"hush": {"buses": {"sfx": {"volume": 0.25}}, "fade": 0.05}},
  "scenes": {"town": {"music": "theme", "fade": 0.05}}})";

struct MixerFiles : TimelineFiles {
  MixerFiles() {
    for (const int hz : {200, 300, 400}) write_audio(fmt::format("{}.wav", hz), sine(hz, 1, kRate, 0.2), 1);
  }

  std::string bank(std::string_view volume = "1") const {
    std::string text(kMixerBank);
    return write("bank.json", text.replace(text.find("VOLUME"), 6, volume));
  }
};

class MixerBank : public testing::Test {
 protected:
  void TearDown() override { EXPECT_THAT(channel(driver.recording(), 0), HasNoClick()); }

  /// As a share of what a tone's file gives.
  double level(double hz) {
    driver.run(100ms);
    return fit_sine(channel(driver.run(100ms), 0), hz).amplitude / (0.2 * kCentre);
  }

  /// The watch runs in real time.
  bool comes_to_show(std::string_view text) {
    for (int tries = 0; tries < 500 && !driver.shows(text); ++tries) {
      std::this_thread::sleep_for(20ms);
      driver.step();
    }
    return driver.shows(text);
  }

  MixerFiles files;
  Driver driver{"mixer", {.file = files.bank()}};
  // Its row among the buses.
  static constexpr int kSfx = 3;
};

TEST_F(MixerBank, IsSilentUntilASoundIsClickedAndThenShowsItsVoice) {
  EXPECT_THAT(driver.run(100ms), IsSilent());
  driver.click("hum");
  EXPECT_NEAR(level(200), 1, 1e-3);
  EXPECT_TRUE(driver.shows("1 live") && driver.shows("playing") && driver.shows("0 dB")) << driver.text();
  driver.run(400ms);
  EXPECT_TRUE(driver.shows("-17.9 LUFS")) << driver.text();
  driver.click("stop");
  EXPECT_LT(level(200), 1e-4);
}

TEST_F(MixerBank, TheFilterAndTheTagsNarrowTheListAndEnterPlays) {
  driver.click("All tags");
  driver.click("loops");
  EXPECT_TRUE(driver.shows("1 of 6") && !driver.shows("motor"));
  driver.click("loops");
  driver.click("All tags");
  driver.enter("##filter", "ONC");
  EXPECT_TRUE(driver.shows("1 of 6") && !driver.shows("hum"));
  EXPECT_NEAR(level(300), 1, 1e-3);
}

TEST_F(MixerBank, AFaderAMuteAndAPauseActOnTheirBus) {
  driver.click("hum");
  driver.enter("##fader", "-12", kSfx);
  EXPECT_NEAR(level(200), db_to_gain(-12), 1e-3);
  driver.click(driver.find("##fader", kSfx)->centre(), Button::kRight);
  EXPECT_NEAR(level(200), 1, 1e-3);
  for (const auto& [button, fate] : {std::pair{"M", "muted bus"}, {"P", "paused"}}) {
    driver.click(button, kSfx);
    EXPECT_LT(level(200), 1e-4);
    EXPECT_TRUE(driver.shows(fate));
    driver.click(button, kSfx);
    EXPECT_NEAR(level(200), 1, 1e-3);
  }
}

TEST_F(MixerBank, AnEffectCanBeBypassed) {
  driver.click("static");
  EXPECT_LT(level(300), 0.05);
  driver.click("fx");
  driver.click("high_pass");
  EXPECT_NEAR(level(300), 1, 1e-3);
}

TEST_F(MixerBank, AParameterSpansItsCurves) {
  driver.click("motor");
  EXPECT_LT(level(300), 1e-4);
  const Rect slider = *driver.find("##value");
  driver.click(slider.centre());
  EXPECT_NEAR(level(300), 0.5, 0.02);
  driver.drag(slider.centre(), slider.corner() + slider.size());
  EXPECT_NEAR(level(300), 1, 1e-3);
  EXPECT_EQ(driver.audio().parameter("load"), 30);
}

TEST_F(MixerBank, SwitchesSnapshotsScenesAndPlaylistsAreHeard) {
  driver.click("stone");
  driver.click("step");
  EXPECT_NEAR(level(300), 1, 1e-3);
  driver.click("hush");
  EXPECT_NEAR(level(300), 0.25, 1e-3);
  driver.click("hush");
  EXPECT_NEAR(level(300), 1, 1e-3);
  driver.run(500ms);
  for (const char* music : {"town", "jukebox"}) {
    driver.click(music);
    EXPECT_NEAR(level(400), 1, 1e-3);
    driver.click("Stop all");
    driver.run(150ms);
    EXPECT_THAT(driver.run(100ms), IsSilent());
  }
}

TEST_F(MixerBank, PlaysASoundInThreeDimensions) {
  driver.click("3D");
  driver.enter("##bearing", "90");
  driver.click("hum");
  const Samples heard = driver.run(200ms);
  EXPECT_GT(rms(channel(heard, 1)), 3 * rms(channel(heard, 0)));
  EXPECT_TRUE(driver.shows("-12 dB"));
}

TEST_F(MixerBank, TellsWhyTheGamesOwnPlaysWereNotHeard) {
  driver.audio().play("once");
  driver.audio().play("once");
  driver.audio().play("onse");
  driver.run(1100ms);
  EXPECT_TRUE(driver.shows("cooldown\nToo soon")) << driver.text();
  EXPECT_TRUE(driver.shows("refused\nno sound has the id \"onse\""));
  EXPECT_TRUE(driver.shows("heard\n"));
  driver.click("Only unheard");
  EXPECT_FALSE(driver.shows("\nheard\n"));
  driver.click("Clear");
  EXPECT_FALSE(driver.shows("cooldown"));
}

TEST_F(MixerBank, FollowsEditsAndKeepsPlayingThroughABrokenOne) {
  driver.click("hum");
  // As when the designer turns to the editor.
  driver.send({.type = Event::Type::kFocusLost});
  files.bank("\"loud\"");
  ASSERT_TRUE(comes_to_show("bank.json:4: sounds.hum.volume")) << driver.text();
  EXPECT_NEAR(level(200), 1, 1e-3);

  files.write_audio("400.wav", sine(400, 0.5, kRate, 0.2), 1);
  ASSERT_TRUE(comes_to_show("Reloaded 400.wav"));
  EXPECT_TRUE(driver.shows("sounds.hum.volume"));

  files.bank(R"(0.5}, "added": {"file": "400.wav")");
  ASSERT_TRUE(comes_to_show("Reloaded bank.json"));
  EXPECT_FALSE(driver.shows("sounds.hum.volume"));
  EXPECT_NEAR(level(200), 0.5, 1e-3);
  driver.click("added");
  EXPECT_NEAR(level(400), 1, 1e-3);
}

TEST_F(MixerBank, ShowsWhyAFileCouldNotBeRead) {
  files.write("300.wav", "this is no audio");
  driver.click("once");
  driver.run(100ms);
  EXPECT_TRUE(driver.shows("300.wav: ") && driver.shows("failed")) << driver.text();
  driver.click("Dismiss");
  EXPECT_FALSE(driver.shows("300.wav: "));
}

TEST_F(MixerBank, ANarrowWindowHasTabs) {
  driver.resize({800, 450});
  driver.click("hum");
  driver.click("Mix");
  driver.click("M");
  EXPECT_LT(level(200), 1e-4);
  driver.click("Voices");
  EXPECT_TRUE(driver.shows("muted bus"));
}

TEST(Mixer, NamesStayText) {
  const MixerFiles files;
  const std::string bank = files.write("names.json", R"({
    "buses": {"b%n##us": {}},
    "sounds": {
      "%s%s%n": {"file": "200.wav", "bus": "b%n##us", "curves": {"%d###p": {"pitch": [[0, 1], [1, 2]]}}},
      "a###same": {"switch": "##s", "cases": {"x###c": "200.wav", "y###c": "300.wav"}},
      "шаг": {"file": "400.wav"}, "足音": {"file": "400.wav"}},
    "snapshots": {"1###on": {"buses": {}}, "2###on": {"buses": {}}}})");
  Driver driver("mixer", {.file = bank});
  driver.step(2);
  for (const char* name : {"b%n##us", "%s%s%n", "%d###p", "##s", "x###c", "шаг", "足音"})
    EXPECT_THAT(driver.text(), HasSubstr(fmt::format("\n{}\n", name)));
  driver.click(driver.find("y###c")->centre());
  driver.click(driver.find("2###on")->centre());
  driver.click(driver.find("a###same")->centre());
  EXPECT_NEAR(fit_sine(channel(driver.run(100ms), 0), 300).amplitude, 0.2 * kCentre, 1e-3);
  EXPECT_THAT(Inspector(driver.audio()).snapshots(),
              testing::ElementsAre(testing::FieldsAre("1###on", false), testing::FieldsAre("2###on", true)));
}

TEST_F(MixerBank, LoudnessReadsSilentOnceASoundHasDiedAway) {
  driver.click("hum");
  driver.run(500ms);
  driver.click("Stop all");
  driver.run(1s);
  EXPECT_THAT(driver.text(), HasSubstr("Momentary\nsilent\n"));
}

TEST_F(MixerBank, LettersThatTheStagesFontLacksComeFromTheSystem) {
  // Georgian, which DejaVu has.
  const auto has_letter = [] { return ImGui::GetIO().FontDefault->FindGlyphNoFallback(0x10ee) != nullptr; };
  EXPECT_FALSE(has_letter());
  files.bank(R"(1}, "ხმა": {"file": "400.wav")");
  ASSERT_TRUE(comes_to_show("ხმა"));
  EXPECT_TRUE(has_letter());
  driver.click("ხმა");
  EXPECT_NEAR(level(400), 1, 1e-3);
}

TEST(Mixer, DrawsOnlyTheRowsInViewOfALargeBank) {
  const MixerFiles files;
  std::string sounds;
  for (int i = 0; i < 3000; ++i) sounds += fmt::format(R"({}"s{:04}": {{"file": "200.wav"}})", i > 0 ? "," : "", i);
  Driver driver("mixer", {.file = files.write("large.json", "{\"sounds\": {" + sounds + "}}")});
  for (const Sound sound : Inspector(driver.audio()).sounds()) driver.audio().play(sound, {.volume = 0.001F});
  driver.step(6);
  EXPECT_TRUE(driver.shows("3000 of 3000") && driver.shows("Voices\n3000"));
  EXPECT_LT(std::ranges::count(driver.text(), '\n'), 400);
  driver.click("##filter");
  driver.type("s2999");
  EXPECT_TRUE(driver.shows("1 of 3000") && driver.shows("Voices\n1\n")) << driver.text();
}

TEST(Mixer, ABadBankIsRefusedWithItsLine) {
  const MixerFiles files;
  EXPECT_THAT(Driver::error_of("mixer", {.file = files.bank("-1")}), HasSubstr("bank.json:4: sounds.hum.volume"));
  EXPECT_THAT(Driver::error_of("mixer", {.file = files / "none.json"}), HasSubstr("none.json"));
}

TEST(Mixer, EverySoundOfTheShowcaseIsHeard) {
  Driver driver("mixer");
  EXPECT_GT(rms(driver.run(500ms)), 0.01);
  const Inspector inspector(driver.audio());
  for (const Sound sound : inspector.sounds()) {
    driver.click("Stop all");
    driver.run(100ms);
    driver.audio().mute(driver.audio().bus("cave"));
    const std::string id = inspector.status(sound)->id;
    driver.click(id);
    EXPECT_GT(peak(driver.run(500ms)), 0.002) << id;
  }
  EXPECT_THAT(driver.log(), IsEmpty());
}

}  // namespace
}  // namespace sori::stage

#include "sori/bank.hpp"
#include "sori/engine.hpp"
#include "timeline_rig.hpp"

namespace sori::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using TimelineCues = TimelineRig;

constexpr const char* kBank = R"("bank": {"buses": {"cave": {"parent": "sfx"}, "half": {"volume": 0.5}}, "sounds": {
    "a": {"file": "level.wav", "bus": "cave", "tags": ["t"]},
    "b": {"file": "ramp.wav", "volume": 0.5, "loop_start": 0.25, "loop_end": 0.5, "loop_count": 3},
    "coin": {"file": "tone.wav", "overlap_gain": 0.5}}},)";
constexpr float kRampStep = 1.0F / 65536;

TEST_F(TimelineCues, PlayKeysAreInForceFromTheFirstFrame) {
  EXPECT_EQ(render(R"({"play": "a", "volume": 0.5, "bus": "half"})", kBank).at(0), 0.0625F);
  const Rendered panned = render(R"({"play": "tone.wav", "pan": -1, "pitch": 1.5})");
  EXPECT_NEAR(fit_sine(channel(panned.mix, 0), 660).amplitude, 0.25, 0.001);
  EXPECT_LT(peak(channel(panned.mix, 1)), 1e-6);
  EXPECT_EQ(render(R"({"play": "ramp.wav", "from": 0.5})").at(0.1), 28'800 * kRampStep);
  EXPECT_NEAR(render(R"({"play": "level.wav", "fade": 0.5})").at(0.25), 0.125, 0.001);
}

TEST_F(TimelineCues, LoopPointsAreSecondsOfTheClip) {
  const Rendered cue = render(R"({"play": "ramp.wav", "loop_start": 0.25, "loop_end": 0.5, "loop_count": 3})");
  EXPECT_EQ(cue.frames(), 72'000);
  EXPECT_EQ(cue.at(0.5), 12'000 * kRampStep);
  EXPECT_EQ(max_difference(render(R"({"play": "b", "volume": 2})", kBank).mix, cue.mix), 0);
  EXPECT_EQ(render(R"({"play": "b", "loop": false})", kBank).frames(), kRate);
  EXPECT_THAT(attempt(R"({"play": "ramp.wav", "loop_end": 4400})").error, HasSubstr("the clip is 1 seconds long"));
}

TEST_F(TimelineCues, EveryWayOfHoldingGivesTheSameOutput) {
  const Rendered plain = render(R"({"play": "ramp.wav", "from": 0.3, "pitch": 1.1})");
  for (const char* how : {R"("stream": true)", R"("hold": "compressed")"}) {
    const Rendered held = render(fmt::format(R"({{"play": "ramp.wav", "from": 0.3, "pitch": 1.1, {}}})", how));
    EXPECT_EQ(max_difference(held.mix, plain.mix), 0) << how;
  }
}

TEST_F(TimelineCues, EachVerbTakesEachKindOfTargetWithoutAClick) {
  for (const char* target : {"v", "sound:a", "sound:level.wav", "tag:t", "bus:cave", "bus:sfx"}) {
    SCOPED_TRACE(target);
    const Rendered out = render(fmt::format(R"({{"play": "a", "as": "v"}},
        {{"at": 0.1, "set": "{0}", "volume": 0.5}}, {{"at": 0.2, "set": "{0}", "multiply": 0.5}},
        {{"at": 0.3, "set": "{0}", "mute": true}}, {{"at": 0.4, "set": "{0}", "mute": false}},
        {{"at": 0.5, "pause": "{0}"}}, {{"at": 0.55, "report": "v"}}, {{"at": 0.6, "resume": "{0}"}},
        {{"at": 0.7, "seek": "{0}", "to": 0.1}}, {{"at": 0.8, "report": "v"}}, {{"at": 0.9, "stop": "{0}"}})",
                                            target),
                                kBank);
    EXPECT_THAT((Samples{out.at(0.15), out.at(0.25), out.at(0.35), out.at(0.45), out.at(0.55), out.at(0.65)}),
                ElementsAre(0.125, 0.0625, 0, 0.0625, 0, 0.0625));
    EXPECT_THAT(out.reports, ElementsAre("v paused 0.505", "v playing 0.200"));
    EXPECT_EQ(out.frames(), 43'440);
    EXPECT_LT(sharpest_bend(channel(out.mix, 0)), 0.002);
  }
}

TEST_F(TimelineCues, AGroupsVolumeAndPauseHoldForFutureVoices) {
  const Rendered out = render(R"({"set": "tag:t", "volume": 0.5}, {"pause": "sound:a"}, {"at": 0.1, "play": "a"},
                                 {"at": 0.5, "resume": "sound:a"})",
                              kBank);
  EXPECT_EQ(out.at(0.4), 0);
  EXPECT_EQ(out.at(0.6), 0.125F);
  EXPECT_EQ(out.frames(), 72'000);
}

TEST_F(TimelineCues, LaterCopiesGetTheBanksOverlapGain) {
  const Rendered out = render(R"({"play": "coin", "pan": -1}, {"at": 0.1, "play": "coin", "pan": 1})", kBank);
  EXPECT_NEAR(peak(channel(out.mix, 1)), 0.125, 0.001);
}

TEST_F(TimelineCues, TheLessImportantVoiceGoesVirtualAndKeepsTime) {
  const Rendered out =
      render(R"({"play": "ramp.wav", "as": "v"}, {"at": 0.1, "play": "level.wav", "from": 0.7, "priority": 1},
                                 {"at": 0.3, "report": "v"}, {"at": 0.6, "report": "v"})",
             R"("engine": {"max_heard": 1},)");
  EXPECT_THAT(out.reports, ElementsAre("v virtual 0.300", "v playing 0.600"));
  EXPECT_EQ(out.at(0.6), 28'800 * kRampStep);
}

TEST_F(TimelineCues, OnlyTheLastUnloadEndsASoundsVoices) {
  const Rendered out = render(R"({"load": "level.wav"}, {"load": "./level.wav"}, {"play": "level.wav", "loop": true},
                                 {"at": 0.2, "unload": "level.wav"}, {"at": 0.4, "unload": "level.wav"})");
  EXPECT_EQ(out.at(0.39), 0.25F);
  EXPECT_EQ(out.frames(), 19'440);
}

TEST_F(TimelineCues, ASoundPlayedAfterItsUnloadStartsAfresh) {
  const Rendered out = render(R"({"play": "a"}, {"set": "sound:a", "volume": 0.1}, {"at": 0.2, "unload": "tag:t"},
                                 {"at": 0.2, "play": "a"}, {"at": 0.5, "set": "tag:t", "volume": 2})",
                              kBank);
  EXPECT_EQ(out.at(0.3), 0.25F);
  EXPECT_EQ(out.at(0.6), 0.5F);
  EXPECT_EQ(out.frames(), 57'600);
}

TEST_F(TimelineCues, TagsChangeOnTheirFrame) {
  const Rendered out = render(R"({"set": "tag:u", "volume": 0.5}, {"play": "level.wav"},
      {"at": 0.2, "add": "level.wav", "tag": "u"}, {"at": 0.4, "remove": "level.wav", "tag": "u"},
      {"at": 0.6, "add": "level.wav", "tag": "u"}, {"at": 0.8, "clear": "tag:u"}, {"at": 0.9, "play": "tag:u"})");
  EXPECT_THAT((Samples{out.at(0.199), out.at(0.21), out.at(0.399), out.at(0.41), out.at(0.7), out.at(0.95)}),
              ElementsAre(0.25, 0.125, 0.125, 0.25, 0.125, 0.25));
}

TEST_F(TimelineCues, AFileThatIsNotAudioRefusesItBeforeAnyOutput) {
  files.write("bad.wav", "not audio at all");
  const Rendered out = attempt(R"({"play": "level.wav"}, {"at": 60, "play": "bad.wav"})");
  EXPECT_THAT(out.error, testing::AllOf(HasSubstr("cues[1].play"), HasSubstr("bad.wav")));
  EXPECT_EQ(out.frames(), 0);
}

class LoadBank : public testing::Test {
 protected:
  TimelineFiles files;
  Engine engine{{.output = Output::kOffline, .log = [](LogLevel, std::string_view) {}}};
};

TEST_F(LoadBank, LetsAGamePlayById) {
  ASSERT_TRUE(engine.add_bus("own", engine.bus("music")));
  const auto bank = load_bank(engine, files.write("b.json", R"({"buses": {"quiet": {"parent": "own", "volume": 0.5}},
      "sounds": {"동전": {"file": "level.wav", "bus": "quiet", "volume": 0.5, "tags": ["t"]}}})"));
  ASSERT_TRUE(bank) << bank.error().message;
  EXPECT_EQ(engine.load_state(engine.find_sound("동전")), LoadState::kIdle);
  EXPECT_EQ(engine.sounds(engine.tag("t")), bank->sounds);

  engine.play("동전");
  Samples mix(512);
  engine.render(mix);
  EXPECT_THAT(mix, testing::Each(0.0625F));
  unload_bank(engine, *bank);
  EXPECT_FALSE(engine.find_sound("동전"));
}

TEST_F(LoadBank, LeavesNoSoundBehindWhenItIsRefused) {
  files.write("bad.wav", "not audio at all");
  const auto path = files.write("b.json", R"({"sounds": {"good": {"file": "level.wav"}, "bad": {"file": "bad.wav"}}})");
  const auto bank = load_bank(engine, path, {.read_audio = true});
  ASSERT_FALSE(bank);
  EXPECT_THAT(bank.error().message, HasSubstr("sounds.bad"));
  EXPECT_FALSE(engine.find_sound("good"));
}

TEST_F(LoadBank, CountsLoadsAndRefusesAnIdThatAnotherFileHas) {
  const auto path = files.write("b.json", R"({"sounds": {"s": {"file": "level.wav"}}})");
  ASSERT_TRUE(load_bank(engine, path));
  unload_bank(engine, load_bank(engine, path).value());
  EXPECT_FALSE(load_bank(engine, files.write("c.json", R"({"sounds": {"s": {"file": "tone.wav"}}})")));
  EXPECT_TRUE(engine.find_sound("s"));
}

}  // namespace
}  // namespace sori::test

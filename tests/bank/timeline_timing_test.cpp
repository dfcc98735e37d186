#include <rapidcheck.h>

#include "sori/engine.hpp"
#include "timeline_rig.hpp"

namespace sori::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using TimelineTiming = TimelineRig;

TEST_F(TimelineTiming, AStereoClipComesOutBitForBitFromItsFrameToItsEnd) {
  Samples expected(2 * 4801);
  const Samples ramp = files.read_audio("ramp.wav");
  expected.insert(expected.end(), ramp.begin(), ramp.end());
  for (const int block : {1, 100, 100'000}) {
    EXPECT_EQ(max_difference(render(R"({"at": 0.100011, "play": "ramp.wav"})", "", block).mix, expected), 0) << block;
  }
}

TEST_F(TimelineTiming, ALengthCutsOrPads) {
  EXPECT_EQ(render(R"({"play": "level.wav"})", R"("length": 0.25,)").frames(), 12'000);
  EXPECT_EQ(render(R"({"play": "level.wav"})", R"("length": 3,)").frames(), 144'000);
  EXPECT_EQ(render("", R"("length": 0,)").frames(), 0);
  EXPECT_EQ(render("").frames(), 0);
}

TEST_F(TimelineTiming, CuesOnOneFrameActInListOrderWhateverTheirTimes) {
  const Rendered out = render(R"({"at": 0.500001, "set": "v", "volume": 0}, {"at": 0.5, "set": "v", "volume": 0.5},
                                 {"at": 0, "play": "level.wav", "as": "v"})");
  EXPECT_EQ(out.at(0.6), 0.125F);
}

TEST_F(TimelineTiming, ReportsFollowAVoiceFromPendingToStopped) {
  const Rendered out = render(R"({"at": 0.1, "report": "v"}, {"at": 0.2, "play": "tone.wav", "as": "v", "pitch": 2},
                                 {"at": 0.45, "report": "v"}, {"at": 5, "report": "v"})");
  EXPECT_THAT(out.reports, ElementsAre("v pending 0.000", "v playing 0.500", "v stopped 1.000"));
  EXPECT_EQ(out.frames(), 33'600);
}

TEST_F(TimelineTiming, AReportMaySitAtTheVeryEnd) {
  EXPECT_THAT(render(R"({"play": "tone.wav", "as": "v"}, {"at": 0.5, "report": "v"})", R"("length": 0.5,)").reports,
              ElementsAre("v playing 0.500"));
}

TEST_F(TimelineTiming, ANameStandsForItsLatestVoice) {
  const Rendered out =
      render(R"({"play": "level.wav", "as": "v"}, {"at": 0.2, "play": "level.wav", "as": "v", "volume": 2},
                                 {"at": 0.3, "report": "v"}, {"at": 0.4, "stop": "v"})");
  EXPECT_THAT(out.reports, ElementsAre("v playing 0.100"));
  EXPECT_EQ(out.at(0.5), 0.25F);
}

TEST_F(TimelineTiming, WarnsOfACueThatCannotAct) {
  const Rendered out =
      attempt(R"({"stop": "v"}, {"play": "level.wav", "as": "v"}, {"at": 2, "report": "v"})", R"("length": 1,)");
  EXPECT_THAT(out.log, AllOf(HasSubstr("cues[0].stop"), HasSubstr("cues[2].report")));
  EXPECT_EQ(out.at(0.5), 0.25F);
}

TEST_F(TimelineTiming, RefusesASoundThatNeverEndsWithoutRenderingOn) {
  const std::pair<const char*, const char*> cases[] = {
      {R"({"play": "tone.wav", "loop": true})", "because it loops"},
      {R"({"finish_loop": "bus:sfx"}, {"play": "tone.wav", "loop": true})", "because it loops"},
      {R"({"play": "tone.wav", "as": "v"}, {"at": 0.1, "pause": "v"})", "left paused"},
      {R"({"pause": "bus:sfx"}, {"play": "tone.wav"})", "left paused"},
      {R"({"play": "tone.wav", "loop_count": 1000000})", "past the limit of 12 hours"},
  };
  for (const auto& [cues, cause] : cases) {
    const Rendered out = attempt(cues);
    EXPECT_THAT(out.error, AllOf(HasSubstr("t.json:1: cues["), HasSubstr(cause))) << cues;
    EXPECT_LT(out.frames(), kRate);
  }
}

TEST_F(TimelineTiming, ALoopThatIsEndedInAnyWayIsNotEndless) {
  const std::string loop = R"({"play": "tone.wav", "as": "v", "loop": true, "tags": ["t"]}, )";
  for (const char* target : {"v", "sound:tone.wav", "tag:t", "bus:sfx", "bus:master"}) {
    EXPECT_EQ(render(loop + fmt::format(R"({{"at": 1.1, "finish_loop": "{}"}})", target)).frames(), 2 * kRate);
    EXPECT_EQ(render(loop + fmt::format(R"({{"at": 1, "stop": "{}", "fade": 2}})", target)).frames(), 3 * kRate);
  }
  const char* stolen = R"({"at": 0.5, "play": "level.wav", "priority": 1})";
  EXPECT_EQ(render(loop + stolen, R"("engine": {"max_voices": 1},)").frames(), 72'000);
}

TEST_F(TimelineTiming, TakesMoreCuesOnOneFrameThanTheEngineQueuesByDefault) {
  std::string cues = R"({"play": "level.wav", "as": "v"})";
  for (int i = 0; i < 35'000; ++i) cues += R"(,{"at":0.5,"set":"v","volume":0.5},{"at":0.5,"report":"v"})";
  const Rendered out = render(cues);
  EXPECT_EQ(std::ranges::count(out.reports, "v playing 0.500"), 35'000);
  EXPECT_EQ(out.at(0.6), 0.125F);
}

TEST_F(TimelineTiming, AnyCuesGiveTheSameBitsAndReportsAtAnyBlock) {
  const char* more = R"("length": 0.25, "engine": {"max_heard": 2, "max_voices": 4},)";
  const auto cue = rc::gen::element<std::string>(
      R"("play": "tone.wav", "as": "v", "pitch": 9)", R"("play": "ramp.wav", "as": "v", "from": 0.9, "volume": 3)",
      R"("play": "tag:t", "loop": true)", R"("stop": "v")", R"("pause": "tag:t")", R"("resume": "tag:t")",
      R"("seek": "v", "to": 0.5)", R"("set": "bus:sfx", "multiply": 0.7, "fade": 0.05)", R"("report": "v")",
      R"("unload": "tone.wav")", R"("clear": "tag:t")", R"("add": "ramp.wav", "tag": "t")");
  for (int round = 0; round < 25; ++round) {
    const auto timed = rc::gen::container<std::vector<std::pair<int, std::string>>>(
        30, rc::gen::pair(rc::gen::inRange(0, 12'000), cue));
    std::string cues = R"({"play": "tone.wav", "as": "v", "tags": ["t"]})";
    for (const auto& [frame, keys] : timed(rc::Random(round), 100).value()) {
      cues += fmt::format(R"(,{{"at": {}, {}}})", frame / 48e3, keys);
    }
    const Rendered whole = attempt(cues, more, 100'000);
    const Rendered pieces = attempt(cues, more, 1 + round * 13);
    ASSERT_EQ(whole.error, "");
    ASSERT_EQ(max_difference(whole.mix, pieces.mix), 0) << cues;
    ASSERT_EQ(whole.reports, pieces.reports) << cues;
  }
}

TEST_F(TimelineTiming, DrivesALiveEngineToItsEnd) {
  const std::string path = files.write("live.json", R"({"cues": [{"at": 1, "play": "level.wav", "as": "v"},
                                                                 {"at": 1.5, "report": "v"}]})");
  std::vector<double> positions;
  const auto report = [&](const VoiceReport& r) { positions.push_back(r.position.count()); };
  auto timeline = Timeline::open(path, {.output = Output::kManual}, report);
  ASSERT_TRUE(timeline);
  Samples pull(2 * 4800);
  Frame heard = 0;
  for (int i = 0; i < 100 && !timeline->finished(); ++i) {
    ASSERT_TRUE(timeline->update());
    timeline->engine().render(pull);
    heard += std::ranges::count(pull, 0.25F);
  }
  EXPECT_EQ(heard, 2 * kRate);
  EXPECT_THAT(positions, ElementsAre(0.5));
  EXPECT_EQ(timeline->position(), Seconds(2));
}

}  // namespace
}  // namespace sori::test

#include <rapidcheck/gtest.h>

#include <algorithm>

#include "design/design_rig.hpp"
#include "sori/bank.hpp"
#include "support/rig.hpp"

namespace sori::test {
namespace {

using testing::ElementsAre;
using Curves = DesignRig;

constexpr std::string_view kRisingWithX =
    R"("file": "level.wav", "curves": {"x": {"volume": [[0, 0], [10, 1], [40, 2]]}})";

TEST_F(Curves, AGlideFollowsEachPieceAndCombinesWithAFade) {
  const Rendered out =
      hear(kRisingWithX, R"({"set": "parameter:x", "value": 40, "fade": 0.8}, {"at": 0.1, "play": "s", "as": "v"},
      {"at": 0.4, "set": "v", "volume": 0, "fade": 0.4})");
  EXPECT_NEAR(out.at(0.1), 0.125, 1e-4);
  EXPECT_NEAR(out.at(0.2), 0.25, 1e-4);
  EXPECT_NEAR(out.at(0.6), 0.25 * (5.0 / 3) * 0.5, 1e-3);
}

TEST_F(Curves, ALaterChangeReplacesTheRestOfAGlide) {
  const Rendered out = hear(kRisingWithX, R"({"play": "s"}, {"set": "parameter:x", "value": 40, "fade": 0.8},
      {"at": 0.31, "set": "parameter:x", "value": 5})");
  EXPECT_FLOAT_EQ(out.at(0.9), 0.125F);
  EXPECT_THAT(channel(out.mix, 0), HasNoClick());
}

TEST_F(Curves, AVoicesOwnValueWins) {
  const Rendered out =
      hear(kRisingWithX, R"({"play": "s", "as": "v"}, {"set": "parameter:x", "voice": "v", "value": 10},
      {"at": 0.1, "play": "s"}, {"at": 0.2, "set": "parameter:x", "value": 40})");
  EXPECT_FLOAT_EQ(out.at(0), 0.25F);
  EXPECT_FLOAT_EQ(out.at(0.5), 0.75F);
}

TEST_F(Curves, SetPitchFiltersAndSends) {
  // The parameter is set while the sound plays, and then before it, when it must be in force from the start.
  for (const bool set_first : {false, true}) {
    SCOPED_TRACE(set_first ? "set before the play" : "set after the play");
    const char* const cues = set_first ? R"({"set": "parameter:x", "value": 1}, {"at": 0.1, "play": "s"})"
                                       : R"({"play": "s"}, {"at": 0.1, "set": "parameter:x", "value": 1})";
    const auto tone = [&](std::string_view curve, double hz) {
      const Rendered out =
          hear(fmt::format(R"("file": "tone.wav", "pan": -1, "curves": {{"x": {{{}}}}})", curve), cues);
      const auto left = channel(out.mix, 0);
      const std::span<const float> all(left);
      return fit_sine(set_first ? all.subspan(5280, 2400) : all.subspan(9600, 9600), hz).amplitude / 0.25;
    };
    EXPECT_NEAR(tone(R"("pitch": [[0, 1], [2, 2]])", 660), 1, 0.01);
    EXPECT_NEAR(tone(R"("low_pass": [[0, 20000], [1, 440]])", 440), kCentre, 0.02);
    EXPECT_NEAR(tone(R"("high_pass": [[0, 0], [1, 440]])", 440), kCentre, 0.02);
    EXPECT_NEAR(tone(R"("sends": {"ui": [[0, 0], [1, 0.5]]})", 440), 1.5, 0.01);
  }
}

TEST_F(Curves, StillReachAVoiceAfterManyOthersHaveEnded) {
  std::string cues = R"({"play": "s"})";
  for (int i = 1; i <= 20; ++i) {
    cues += fmt::format(R"(, {{"at": {0}, "play": "s", "as": "v{2}"}}, {{"at": {1}, "stop": "v{2}"}})", i * 0.02,
                        i * 0.02 + 0.01, i);
  }
  const Rendered out = hear(kRisingWithX, cues + R"(, {"at": 0.6, "set": "parameter:x", "value": 10})");
  EXPECT_FLOAT_EQ(out.at(0.7), 0.25F);
}

TEST_F(Curves, ABlendCrossfadesAtConstantPower) {
  const Rendered out = hear(
      R"("layers": ["1.wav", "2.wav", "4.wav"], "loop": true, "curves": {"rpm": {"blend": [1000, 3000, 5000]}})",
      R"({"play": "s", "as": "v"}, {"at": 0.1, "set": "parameter:rpm", "value": 2000}, {"at": 0.2, "set": "parameter:rpm", "value": 9000},
      {"at": 0.25, "report": "v"}, {"at": 0.3, "stop": "sound:s"})");
  EXPECT_FLOAT_EQ(out.at(0.05), 0.01F);
  EXPECT_NEAR(out.at(0.15), 0.03 * kCentre, 1e-6);
  EXPECT_FLOAT_EQ(out.at(0.25), 0.04F);
  EXPECT_THAT(out.reports, ElementsAre(testing::StartsWith("v playing")));
}

TEST_F(Curves, ADelayLastsItsTimeAtTheirPitch) {
  const Rendered out =
      hear(R"("layers": [{"file": "level.wav", "delay": 0.2}], "curves": {"x": {"pitch": [[0, 1], [1, 2]]}})",
           R"({"at": 0.05, "set": "parameter:x", "value": 1}, {"at": 0.1, "play": "s"})");
  EXPECT_NEAR(out.at(0.299), 0, 1e-4);
  EXPECT_NEAR(out.at(0.301), 0.25, 1e-3);
}

TEST_F(Curves, ForAPitchKeepStemsLockedWhateverTheirOthersDo) {
  files.write_audio("noise.wav", noise(kRate, 1, 0.2F), 1);
  std::string cues = R"({"play": "s", "as": "v"}, {"at": 0.1, "set": "v", "pitch": 0.8, "fade": 0.5})";
  for (int i = 1; i <= 8; ++i) {
    cues += fmt::format(R"(, {{"at": {}, "set": "parameter:p", "value": {}, "fade": 0.1}},
        {{"at": {}, "set": "parameter:q", "value": {}, "fade": 0.07}})",
                        i * 0.15, i % 2, i * 0.15 + 0.033, i % 2);
  }
  const Rendered out = hear(R"("loop": true, "curves": {"p": {"pitch": [[0, 1], [1, 1.5]]}},
      "layers": [{"file": "noise.wav", "pan": -1}, {"file": "noise.wav", "pan": 1,
                  "curves": {"p": {"volume": [[0, 1], [0.37, 0.5], [1, 1]]}, "q": {"volume": [[0, 1], [0.6, 0.5]]}}}])",
                            cues, R"("length": 1.5,)");
  const auto end = std::span(out.mix).last(kRate / 5);
  EXPECT_GT(peak(end), 0.1);
  EXPECT_THAT(channel(end, 1), Follows(channel(end, 0), 1e-3));
}

TEST_F(Curves, ForASendWinOverTheSoundsOwnWhetherThatIsDrawnOrNot) {
  for (const char* own : {"0.2", "[0.2, 0.3]"}) {
    const Rendered out = hear(
        fmt::format(
            R"("file": "level.wav", "sends": {{"ui": {}}}, "curves": {{"x": {{"sends": {{"ui": [[0, 0], [1, 1]]}}}}}})",
            own),
        R"({"play": "s"}, {"at": 0.1, "set": "parameter:x", "value": 1})");
    EXPECT_FLOAT_EQ(out.at(0.05), 0.25F);
    EXPECT_FLOAT_EQ(out.at(0.2), 0.5F);
  }
}

TEST_F(Curves, ForASendTakeTurnsWithTheGame) {
  const Rendered out =
      hear(R"("layers": ["level.wav", {"file": "level.wav", "curves": {"x": {"sends": {"ui": [[0, 1], [1, 0]]}}}}])",
           R"({"play": "s", "as": "v"}, {"at": 0.1, "set": "v", "sends": {"ui": 0.5}, "fade": 0.1},
      {"at": 0.3, "set": "parameter:x", "value": 1}, {"at": 0.5, "stop": "v"})");
  EXPECT_FLOAT_EQ(out.at(0), 0.25F + 0.5F);
  EXPECT_NEAR(out.at(0.15), 0.25 * (1.25 + 1.75), 1e-5);
  EXPECT_FLOAT_EQ(out.at(0.25), 0.375F + 0.375F);
  EXPECT_FLOAT_EQ(out.at(0.4), 0.375F + 0.25F);
  EXPECT_THAT(channel(out.mix, 0), HasNoClick());
}

// The bank has one loop, "s", at a quarter of full scale, whose volume follows x through these points.
struct CurvedGame : Rig {
  explicit CurvedGame(std::string_view points, Config config = {}) : Rig(std::move(config)) {
    const std::string text = fmt::format(
        R"({{"sounds": {{"s": {{"file": "level.wav", "loop": true, "curves": {{"x": {{"volume": [{}]}}}}}}}}}})",
        points);
    bank = load_bank(engine, files.write("bank.json", text), {.read_audio = true}).value();
  }

  TimelineFiles files;
  Bank bank;
};

RC_GTEST_PROP(AGlide, IsHeardAsItsCurveSaysWheneverTheVoiceStarts, ()) {
  const auto volumes = *rc::gen::container<std::vector<int>>(5, rc::gen::inRange(0, 4));
  const int from = *rc::gen::inRange(-1, 6);
  const int to = *rc::gen::inRange(-1, 6);
  const Frame length = *rc::gen::inRange(4800, 14'400);
  const Frame start = *rc::gen::inRange<Frame>(0, length);
  std::string points;
  for (int i = 0; i < 5; ++i) points += fmt::format("{}[{}, {}]", i > 0 ? "," : "", i, volumes[i]);
  CurvedGame game(points);
  game.engine.set_parameter("x", from);
  game.engine.set_parameter("x", to, Seconds(static_cast<double>(length) / kRate));
  game.engine.play("s", {.at = start});
  const Samples out = game.left(320ms);

  for (Frame frame = start; frame < std::ssize(out); frame += 37) {
    const double done = std::min(static_cast<double>(frame) / static_cast<double>(length), 1.0);
    const double x = std::clamp<double>(std::lerp(from, to, done), 0, 4);
    const int below = std::min(static_cast<int>(x), 3);
    RC_ASSERT(std::abs(out[frame] - 0.25 * std::lerp(volumes[below], volumes[below + 1], x - below)) < 1e-3);
  }
}

TEST(AGlide, NeedsNoRoomInTheScheduleForItsVoices) {
  CurvedGame game("[0, 0], [1, 0.001], [2, 0]", {.max_scheduled = 16});
  game.engine.set_parameter("x", 2, 2s);
  for (int i = 0; i < 200; ++i) game.engine.play("s", {.from = Seconds(i * 0.002)});
  const float at_the_peak = game.left(1s).back();
  EXPECT_GT(at_the_peak, 0.001);
  EXPECT_NEAR(game.left(500ms).back(), at_the_peak / 2, at_the_peak / 100);
  EXPECT_EQ(game.engine.stats().dropped_commands, 0);
}

TEST(AParameter, StaysAsItWasIfItsBatchIsCancelled) {
  CurvedGame game("[0, 1], [1, 2]");
  Ticket ticket;
  {
    const Batch later = game.engine.batch(kRate / 10);
    game.engine.set_parameter("x", 1);
    ticket = later.ticket();
  }
  ASSERT_TRUE(game.engine.cancel(ticket));
  game.run(200ms);
  game.engine.play("s");
  EXPECT_FLOAT_EQ(game.left(50ms).back(), 0.25F);
}

TEST(AParameter, OfOneVoiceDoesNotOutliveIt) {
  CurvedGame game("[0, 1], [1, 2]", {.max_voices = 1});
  for (int i = 0; i < 600; ++i) {
    const Voice voice = game.engine.play("s");
    ASSERT_EQ(game.engine.parameter("x", voice), 0);
    ASSERT_FLOAT_EQ(game.left(10ms).back(), 0.25F);
    game.engine.set_parameter(voice, "x", 1);
    ASSERT_FLOAT_EQ(game.left(10ms).back(), 0.5F);
    game.engine.stop(voice);
    game.run(10ms);
    game.notifications();
  }
}

TEST(AParameter, MayMoveAsTheBankIsUnloaded) {
  CurvedGame game("[0, 1], [1, 2]");
  game.engine.play("s");
  game.engine.set_parameter("x", 1, 1s);
  Samples heard = game.left(100ms);
  game.engine.set_parameter("x", 0, 1s);
  unload_bank(game.engine, game.bank);
  std::ranges::copy(game.left(100ms), std::back_inserter(heard));
  EXPECT_THAT(heard, testing::AllOf(HasNoClick(), EndsInSilence()));
}

}  // namespace
}  // namespace sori::test

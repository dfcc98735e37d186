#include "design/design_rig.hpp"
#include "support/rig.hpp"

namespace sori::test {
namespace {

using testing::ElementsAre;
using Layers = DesignRig;
using Curves = DesignRig;

constexpr std::string_view kTwoLayers = R"("layers": ["1.wav", {"file": "level.wav", "delay": 0.2, "volume": 0.5}])";
constexpr std::string_view kRisingWithX =
    R"("file": "level.wav", "curves": {"x": {"volume": [[0, 0], [10, 1], [40, 2]]}})";

TEST_F(Layers, EachStartsOnItsFrameAndTheVoiceLastsForAll) {
  const Rendered out = hear(kTwoLayers, R"({"play": "s", "as": "v"}, {"at": 0.5, "report": "v"})");
  EXPECT_FLOAT_EQ(out.at(0), 0.01F);
  EXPECT_EQ(out.at(0.2 - 1.0 / kRate), 0);
  EXPECT_FLOAT_EQ(out.at(0.2), 0.125F);
  EXPECT_EQ(out.frames(), kRate * 12 / 10);
  EXPECT_THAT(out.reports, ElementsAre("v playing 0.500"));
}

TEST_F(Layers, AStreamCanLeadLongerLayers) {
  EXPECT_EQ(hear(fmt::format(R"({}, "stream": true)", kTwoLayers), plays(1, 0)).mix, hear(kTwoLayers, plays(1, 0)).mix);
}

TEST_F(Layers, VerbsReachThemAll) {
  const Rendered out =
      hear(kTwoLayers, R"({"play": "s", "as": "v"}, {"at": 0.1, "pause": "v"}, {"at": 0.3, "resume": "v"},
      {"at": 0.5, "set": "v", "volume": 2}, {"at": 0.6, "set": "v", "sends": {"ui": 1}}, {"at": 0.7, "stop": "v"})");
  EXPECT_EQ(out.at(0.39), 0);
  EXPECT_FLOAT_EQ(out.at(0.41), 0.125F);
  EXPECT_FLOAT_EQ(out.at(0.55), 0.25F);
  EXPECT_FLOAT_EQ(out.at(0.65), 0.5F);
  EXPECT_EQ(out.frames(), kRate * 705 / 1000);
}

TEST_F(Layers, StoppingTheSoundEndsThoseYetToCome) {
  EXPECT_LT(hear(kTwoLayers, R"({"play": "s"}, {"at": 0.1, "stop": "sound:s"})").frames(), kRate / 9);
}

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

TEST_F(Layers, MayWaitAndThenStartPartWayIn) {
  const Rendered out = hear(R"("layers": [{"file": "ramp.wav", "delay": 0.2, "from": 0.5}])",
                            R"({"play": "s", "as": "v"}, {"at": 0.1, "pause": "v"}, {"at": 0.205, "resume": "v"})");
  EXPECT_EQ(peak(std::span(out.mix).first(2 * kRate * 3 / 10)), 0);
  EXPECT_FLOAT_EQ(out.at(0.4), 0.6F * kRate / 65536);
  EXPECT_THAT(channel(std::span(out.mix).first(kRate), 0), HasNoClick());
}

TEST_F(Layers, FadeInAfterTheirDelay) {
  for (const char* sound : {R"("layers": [{"file": "level.wav", "delay": 0.2, "fade": 0.1}])",
                            R"("file": "level.wav", "delay": 0.2, "fade": 0.1)"}) {
    const Rendered out = hear(sound, plays(1, 0));
    EXPECT_EQ(out.at(0.2), 0);
    EXPECT_NEAR(out.at(0.25), 0.125, 1e-4);
    EXPECT_FLOAT_EQ(out.at(0.31), 0.25F);
  }
}

TEST_F(Layers, KeepTheirOwnFilterUnderACurveThatCutsLess) {
  const Rendered out = hear(R"("layers": [{"file": "tone.wav", "low_pass": 44}],
      "curves": {"depth": {"low_pass": [[0, 20000], [1, 400]]}})",
                            plays(1, 0));
  EXPECT_LT(peak(std::span(out.mix).subspan(kRate, 2000)), 0.003);
}

}  // namespace
}  // namespace sori::test

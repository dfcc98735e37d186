#include "design/design_rig.hpp"

namespace sori::test {
namespace {

using testing::ElementsAre;
using Layers = DesignRig;

constexpr std::string_view kTwoLayers = R"("layers": ["1.wav", {"file": "level.wav", "delay": 0.2, "volume": 0.5}])";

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

TEST_F(Layers, StayLockedThroughPausesWhateverOneHasLeftToSmooth) {
  files.write_audio("noise.wav", noise(kRate, 1, 0.2F), 1);
  std::string cues = R"({"play": "s", "as": "v"})";
  for (int i = 1; i <= 12; ++i) {
    const double at = i * 0.0861;
    cues += fmt::format(R"(, {{"at": {}, "pause": "v", "fade": 0.02}}, {{"at": {}, "resume": "v"}})", at, at + 0.05);
    if (i % 3 == 0) cues += fmt::format(R"(, {{"at": {}, "set": "parameter:x", "value": {}}})", at + 0.018, i % 2);
  }
  for (const char* hold : {"decoded", "streamed"}) {
    const Rendered out = hear(fmt::format(R"("loop": true, "hold": "{}", "layers": [{{"file": "noise.wav", "pan": -1}},
        {{"file": "noise.wav", "pan": 1, "curves": {{"x": {{"volume": [[0, 1], [1, 0.37]]}}}}}}])",
                                          hold),
                              cues, R"("length": 1.3,)");
    const auto end = std::span(out.mix).last(kRate / 5);
    EXPECT_GT(peak(end), 0.1);
    EXPECT_THAT(channel(end, 1), Follows(channel(end, 0), 1e-6)) << hold;
  }
}

TEST_F(Layers, ShareTheDrawOfARangeAboveThem) {
  const Rendered out =
      hear(R"("files": [{"volume": [1, 9], "layers": [{"file": "1.wav", "pan": -1}, {"file": "1.wav", "pan": 1}]}])",
           plays(8, 0.1));
  EXPECT_EQ(channel(out.mix, 0), channel(out.mix, 1));
  EXPECT_NE(out.at(0.01), out.at(0.11));
}

TEST_F(Layers, TakeTheFilterNearestTheirFile) {
  const auto level = [&](std::string_view above, std::string_view own) {
    const Rendered out = hear(
        fmt::format(R"("files": [{{"low_pass": {}, "layers": [{{"file": "tone.wav", "pan": -1, "low_pass": {}}}]}}])",
                    above, own),
        plays(1, 0));
    return peak(std::span(out.mix).subspan(kRate, 2000)) / 0.25;
  };
  EXPECT_NEAR(level("[40, 50]", "20000"), 1, 0.01);
  EXPECT_NEAR(level("[40, 50]", "[19000, 20000]"), 1, 0.01);
  EXPECT_LT(level("20000", "[40, 50]"), 0.02);
}

TEST_F(Layers, SendAsOneAndStopWithoutAClick) {
  const Rendered out = hear(R"("layers": ["1.wav", "level.wav", "level.wav"])",
                            R"({"play": "s", "as": "v", "sends": {"ui": 0.5}},
      {"at": 0.2, "set": "v", "sends": {"ui": 0}, "fade": 0.2}, {"at": 0.35, "stop": "v"})");
  EXPECT_FLOAT_EQ(out.at(0), 0.51F * 1.5F);
  EXPECT_NEAR(out.at(0.3), 0.5 * 1.25, 1e-5);
  EXPECT_THAT(channel(std::span(out.mix).subspan(kRate / 5), 0), HasNoClick());
}

}  // namespace
}  // namespace sori::test

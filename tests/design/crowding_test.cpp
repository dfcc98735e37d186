#include <numbers>

#include "design/design_rig.hpp"
#include "support/rig.hpp"

namespace sori::test {
namespace {

using Limits = DesignRig;
using Merge = DesignRig;

constexpr std::string_view kThreeLevels = R"({"play": "s", "volume": 0.4}, {"at": 0.1, "play": "s", "volume": 0.1},
    {"at": 0.2, "play": "s", "volume": 0.2})";

TEST_F(Limits, TheChosenVoiceGivesWayWithoutAClick) {
  const auto sum = [&](std::string_view steal) {
    const Rendered out =
        hear(fmt::format(R"("file": "level.wav", "max_instances": 2, "steal": "{}")", steal), kThreeLevels);
    EXPECT_NEAR(out.at(0.203), out.at(0.2) + (out.at(0.3) - out.at(0.2)) * 0.6, 0.002);
    return out.at(0.3) * 4;
  };
  EXPECT_NEAR(sum("oldest"), 0.3, 1e-6);
  EXPECT_NEAR(sum("quietest"), 0.6, 1e-6);
  EXPECT_NEAR(sum("none"), 0.5, 1e-6);
}

TEST_F(Limits, APlaceIsFreeOnTheFrameThatAVoiceEnds) {
  const Rendered out =
      hear(R"("file": "1.wav", "max_instances": 1, "steal": "none")",
           R"({"play": "s"}, {"at": 0.04998, "play": "s", "volume": 5}, {"at": 0.05, "play": "s", "volume": 2})");
  EXPECT_FLOAT_EQ(out.at(0.07), 0.02F);
}

TEST_F(Limits, ABusCountsAllUnderItAndSparesHigherPriorities) {
  const Rendered out =
      render(R"({"play": "1.wav", "priority": 1}, {"play": "2.wav", "bus": "under"}, {"play": "4.wav"})",
             R"("bank": {"buses": {"sfx": {"max_instances": 2}, "under": {"parent": "sfx"}}},)");
  EXPECT_FLOAT_EQ(out.at(0.02), 0.05F);
}

TEST_F(Limits, LayersCountAsOne) {
  const Rendered out = hear(R"("layers": ["level.wav", {"file": "1.wav", "loop": true}], "max_instances": 2)",
                            kThreeLevels, R"("length": 1,)");
  EXPECT_NEAR(out.at(0.3), 0.3 * 0.26, 1e-6);
}

TEST_F(Merge, TriggersWithinTheTimeAddByPower) {
  const Rendered out = hear(R"("file": "level.wav", "merge": 0.02)", plays(4, 0.01));
  EXPECT_FLOAT_EQ(out.at(0), 0.25F);
  EXPECT_NEAR(out.at(0.028), 0.25 * std::numbers::sqrt3, 1e-6);
  EXPECT_NEAR(out.at(0.5), 0.25 * std::numbers::sqrt3 + 0.25, 1e-6);
}

TEST_F(Merge, ThousandsGrowByTwelveDecibels) {
  const Rendered out = hear(R"("file": "1.wav", "merge": 0.02)", plays(5000, 0), R"("engine": {"max_voices": 4},)");
  EXPECT_NEAR(decibels(out.at(0.02) / 0.01), 12, 0.001);
}

TEST_F(Merge, StoppingOneTakesOutItsShareAlone) {
  const Rendered out = hear(R"("file": "level.wav", "merge": 0.02, "loop": true)", R"(
      {"play": "s", "as": "a"}, {"play": "s", "as": "b", "volume": 2}, {"play": "s", "as": "c", "volume": 2},
      {"at": 0.05, "report": "b"}, {"at": 0.1, "stop": "b"}, {"at": 0.2, "stop": "a"}, {"at": 0.3, "stop": "c"})");
  EXPECT_NEAR(out.at(0.05), 0.75, 1e-6);
  EXPECT_THAT(out.reports, testing::ElementsAre("b playing 0.050"));
  EXPECT_NEAR(out.at(0.15), 0.25 * std::sqrt(5), 1e-6);
  EXPECT_NEAR(out.at(0.25), 0.5, 1e-6);
  EXPECT_EQ(out.frames(), kRate * 305 / 1000);
  EXPECT_THAT(channel(out.mix, 0), HasNoClick());
}

TEST_F(Merge, ItTakesTheWeightedPan) {
  const Rendered out =
      hear(R"("file": "tone.wav", "merge": 0.02)", R"({"play": "s", "pan": -1}, {"play": "s", "pan": 1})");
  EXPECT_NEAR(peak(channel(out.mix, 0)), 0.25, 1e-3);
  EXPECT_NEAR(peak(channel(out.mix, 1)), 0.25, 1e-3);
}

TEST_F(Merge, AFarLouderTriggerKeepsItsLevel) {
  EXPECT_NEAR(
      hear(R"("file": "level.wav", "merge": 0.02)", R"({"play": "s", "volume": 0.01}, {"at": 0.01, "play": "s"})")
          .at(0.5),
      0.25, 0.01);
}

constexpr std::string_view kMergedLoop = R"("file": "level.wav", "merge": 0.02, "loop": true)";

TEST_F(Merge, EachHandleSetsItsOwnShareWhicheverCameFirst) {
  for (const char* both : {R"({"play": "s", "as": "a"}, {"play": "s", "as": "b"},)",
                           R"({"play": "s", "as": "b"}, {"play": "s", "as": "a"},)"}) {
    const Rendered out = hear(kMergedLoop, std::string(both) + R"(
        {"at": 0.1, "set": "a", "volume": 2}, {"at": 0.2, "set": "a", "mute": true},
        {"at": 0.3, "set": "a", "mute": false}, {"at": 0.3, "pause": "b"}, {"at": 0.35, "report": "a"},
        {"at": 0.4, "pause": "a"}, {"at": 0.5, "resume": "b"}, {"at": 0.55, "report": "b"},
        {"at": 0.6, "stop": "b", "fade": 0.2})",
                              R"("length": 1,)");
    EXPECT_NEAR(out.at(0.15), 0.25 * std::sqrt(5), 1e-6);
    EXPECT_NEAR(out.at(0.25), 0.25, 1e-6);
    EXPECT_NEAR(out.at(0.35), 0.5, 1e-6);
    EXPECT_EQ(out.at(0.45), 0);
    EXPECT_NEAR(out.at(0.55), 0.25, 1e-6);
    EXPECT_NEAR(out.at(0.7), 0.125, 0.01);
    EXPECT_EQ(out.at(0.9), 0);
    EXPECT_THAT(out.reports, testing::ElementsAre("a playing 0.350", testing::StartsWith("b playing 0.45")));
    EXPECT_THAT(channel(out.mix, 0), HasNoClick());
  }
}

TEST_F(Merge, AnEmitterStopsOnlyItsOwnTriggers) {
  const Rendered out = hear(kMergedLoop, R"({"play": "s", "emitter": "e"}, {"play": "s", "emitter": "f"},
      {"play": "s", "emitter": "g"}, {"at": 0.1, "stop": "emitter:e"}, {"at": 0.2, "stop": "emitter:g"},
      {"at": 0.3, "stop": "emitter:f"})");
  EXPECT_NEAR(out.at(0.05) / out.at(0.25), std::numbers::sqrt3, 1e-5);
  EXPECT_NEAR(out.at(0.15) / out.at(0.25), std::numbers::sqrt2, 1e-5);
  EXPECT_EQ(out.frames(), kRate * 305 / 1000);
}

TEST_F(Merge, ALoopEndsWhenEveryTriggerHasLetItGo) {
  const Rendered out = hear(R"("file": "1.wav", "merge": 0.02, "loop": true)", R"({"play": "s", "as": "a"},
      {"play": "s", "as": "b"}, {"at": 0.01, "finish_loop": "a"}, {"at": 0.11, "finish_loop": "b"})");
  EXPECT_EQ(out.frames(), kRate * 150 / 1000);
}

TEST_F(Limits, TheQuietestIsJudgedWithItsLayersVolume) {
  const Rendered out = render(R"({"play": "soft"}, {"play": "2.wav"}, {"at": 0.01, "play": "4.wav"})",
                              R"("bank": {"buses": {"sfx": {"max_instances": 2, "steal": "quietest"}},
                  "sounds": {"soft": {"layers": [{"file": "1.wav", "volume": 0.1}]}}},)");
  EXPECT_FLOAT_EQ(out.at(0.03), 0.06F);
}

TEST_F(Limits, TheOldestUnderABusMayBeUnderAnotherLimit) {
  const Rendered out =
      render(R"({"play": "1.wav", "bus": "under"}, {"play": "2.wav"}, {"play": "3.wav", "bus": "under"},
      {"at": 0.01, "play": "4.wav"}, {"at": 0.02, "play": "1.wav", "bus": "under"}, {"at": 0.03, "play": "4.wav", "bus": "under"})",
             R"("bank": {"buses": {"sfx": {"max_instances": 3}, "under": {"parent": "sfx", "max_instances": 2}}},)");
  EXPECT_FLOAT_EQ(out.at(0.018), 0.09F);
  EXPECT_FLOAT_EQ(out.at(0.028), 0.08F);
  EXPECT_FLOAT_EQ(out.at(0.038), 0.09F);
}

}  // namespace
}  // namespace sori::test

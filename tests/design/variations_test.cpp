#include <algorithm>
#include <set>

#include "design/design_rig.hpp"

namespace sori::test {
namespace {

using testing::HasSubstr;
using Variations = DesignRig;

constexpr std::string_view kThreeFiles = R"("files": ["1.wav", "2.wav", "3.wav"])";

TEST_F(Variations, ShuffleUsesEachOnceARoundAndNeverRepeats) {
  const std::string heard = picks(hear(kThreeFiles, plays(60, 0.1)));
  ASSERT_EQ(heard.size(), 60);
  EXPECT_EQ(std::ranges::adjacent_find(heard), heard.end()) << heard;
  for (std::size_t i = 0; i < 60; i += 3)
    EXPECT_TRUE(std::ranges::is_permutation(heard.substr(i, 3), std::string("123")));
}

TEST_F(Variations, RandomFollowsTheSeed) {
  const std::string sound = fmt::format(R"({}, "pick": "random")", kThreeFiles);
  const std::string heard = picks(hear(sound, plays(30, 0.1)));
  EXPECT_EQ(std::set(heard.begin(), heard.end()), (std::set{'1', '2', '3'}));
  EXPECT_NE(picks(hear(sound, plays(30, 0.1), R"("seed": 2,)")), heard);
}

TEST_F(Variations, SequenceStartsAgainAfterARest) {
  const std::string sound = fmt::format(R"({}, "pick": "sequence", "reset": 0.3)", kThreeFiles);
  EXPECT_EQ(picks(hear(sound, plays(4, 0.1) + R"(, {"at": 0.5, "play": "s"}, {"at": 0.8, "play": "s"})")), "123102001");
}

TEST_F(Variations, APlayInTheCooldownUsesNoneUp) {
  EXPECT_EQ(picks(hear(fmt::format(R"({}, "pick": "sequence", "cooldown": 0.2)", kThreeFiles), plays(5, 0.1))),
            "10203");
}

TEST_F(Variations, RangesAreDrawnForEachPlay) {
  for (const Rendered& out : {hear(R"("file": "1.wav", "volume": [2, 8])", plays(20, 0.1)),
                              hear(R"("file": "1.wav")", plays(20, 0.1, R"("volume": [2, 8],)"))}) {
    std::set<float> levels;
    for (int i = 0; i < 20; ++i) levels.insert(out.at(i * 0.1 + 0.02));
    EXPECT_EQ(levels.size(), 20);
    EXPECT_NEAR(*levels.begin(), 0.03, 0.01);
    EXPECT_NEAR(*levels.rbegin(), 0.07, 0.01);
  }
}

TEST_F(Variations, ASwitchChoosesByItsValueAtThePlay) {
  const auto sound =
      R"("switch": "surface", "default": "stone", "cases": {"grass": "1.wav", "stone": {"file": "2.wav", "volume": 2}})";
  EXPECT_EQ(picks(hear(sound, plays(4, 0.1) + R"(, {"at": 0.105, "set": "switch:surface", "value": "grass"},
      {"at": 0.295, "set": "switch:surface", "value": "stone"})")),
            "4414");
}

TEST_F(Variations, MistakesAreNamed) {
  const auto error = [&](std::string_view sound, std::string_view cues = "") {
    return attempt(cues, bank_of(sound)).error;
  };
  EXPECT_THAT(error(R"("files": [])"), HasSubstr("files: it must not be empty"));
  EXPECT_THAT(error(R"("files": ["1.wav", "9.wav"])"), HasSubstr("9.wav"));
  EXPECT_THAT(error(R"("file": "1.wav", "files": ["2.wav"])"), HasSubstr("only one of"));
  EXPECT_THAT(error(R"("file": "1.wav", "pan": [0, 2])"), HasSubstr("2 is out of range"));
  EXPECT_THAT(error(R"("file": "1.wav", "curves": {"a": {"volume": [[1, 0], [0, 1]]}})"), HasSubstr("must go up"));
  EXPECT_THAT(error(R"("file": "1.wav", "curves": {"rpm": {}})", R"({"set": "parameter:rmp", "value": 1})"),
              HasSubstr(R"(no sound has a curve for the parameter "rmp")"));
  EXPECT_THAT(error(R"("switch": "a", "cases": {"grass": "1.wav"})", R"({"set": "switch:a", "value": "gras"})"),
              HasSubstr(R"(did you mean "grass")"));
  EXPECT_THAT(error(R"("layers": ["1.wav", {"file": "2.wav", "loop": true}])", plays(1, 0)), HasSubstr("never ends"));
}

TEST_F(Variations, AnyKeyOfAPlayIsDrawnAfresh) {
  const auto levels = [](const Rendered& out) {
    std::set<long> different;
    for (int i = 0; i < 8; ++i) different.insert(std::lround(out.at(0.1 * i + 0.03) * 1e5));
    return std::ssize(different);
  };
  for (const char* keys :
       {R"("occlusion": [0, 1])", R"("sends": {"ui": [0, 1]})", R"("position": [0, 0, [-9, -2]])",
        R"("position": [0, 0, -10], "min_distance": [1, 9])", R"("position": [0, 0, -10], "rolloff_factor": [0, 2])",
        R"("delay": [0, 0.02], "fade": 0.05)"}) {
    EXPECT_GE(levels(hear(fmt::format(R"("file": "4.wav", {})", keys), plays(8, 0.1))), 6) << keys;
  }
  EXPECT_GE(levels(hear(R"("file": "ramp.wav", "loop_end": [0.01, 0.02], "max_instances": 1)", plays(8, 0.1),
                        R"("length": 0.8,)")),
            6);
  EXPECT_THAT(attempt("", bank_of(R"("file": "1.wav", "min_distance": [1, 5], "max_distance": [4.9, 900])")).error,
              testing::HasSubstr("overlap"));
}

TEST_F(Variations, APlayThatIsRefusedDoesNotUseOneUp) {
  std::string heard =
      picks(hear(R"("files": ["1.wav", "2.wav"], "pick": "sequence", "cooldown": [0.05, 0.35])", plays(20, 0.1)));
  std::erase(heard, '0');
  EXPECT_THAT(heard, testing::StartsWith("121212"));
  constexpr std::string_view kOneAtATime =
      R"("files": ["1.wav", "2.wav", "3.wav"], "pick": "sequence", "max_instances": 1, "steal": "none")";
  EXPECT_EQ(picks(hear(kOneAtATime, plays(4, 0.1) + R"(, {"at": 0.01, "play": "s"}, {"at": 0.11, "play": "s"})")),
            "1231");
  EXPECT_FLOAT_EQ(
      hear(kOneAtATime, R"({"play": "s", "as": "v"}, {"at": 0.01, "stop": "v"}, {"at": 0.01, "play": "s"})").at(0.03),
      0.02F);
}

}  // namespace
}  // namespace sori::test

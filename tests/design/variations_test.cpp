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

}  // namespace
}  // namespace sori::test

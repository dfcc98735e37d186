#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <filesystem>

#include "bank/packing/proofreading.hpp"
#include "replay_files.hpp"
#include "sori/pack.hpp"

namespace sori::test {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;

TEST(Check, ListsEveryKindOfProblemAtOnce) {
  const TimelineFiles files;
  std::filesystem::create_directory(files / "Music");
  files.write("broken.wav", "not audio");
  const std::string said = message_of(proofread_bank(files.write("b.json", R"({
    "buses": {"a": {"parent": "b"}, "b": {"parent": "a"}, "c": {"sends": {"d": 1}}, "d": {"sends": {"c": 1}}},
    "sounds": {"s1": {"file": "tone.wav", "volme": 1},
      "s2": {"file": "tone.wav", "pan": 0, "pan": 1},
      "s3": {"file": "tone.wav", "loop": "yes"},
      "s4": {"file": "rampp.wav"},
      "s5": {"file": "Tone.WAV"},
      "s6": {"file": "music/theme.ogg"},
      "s7": {"file": "level.ogg"},
      "s8": {"file": "broken.wav"}}})")));
  for (const char* line :
       {R"(b.json:2: buses.a: .*cycle: a -> b -> a)", R"(b.json:3: sounds.s1.volme: .*mean "volume")",
        R"(b.json:4: sounds.s2.pan: .*repeated)", R"(b.json:5: sounds.s3.loop: .*true or false)",
        R"(b.json:6: sounds.s4.file: .*mean "ramp.wav")",
        R"(b.json:7: sounds.s5.file: .*letter case differs.*did you mean "tone.wav")",
#ifndef _WIN32  // There "music" opens the folder.
        R"(b.json:8: sounds.s6.file: .*letter case differs .did you mean "Music")",
#endif
        R"(b.json:9: sounds.s7.file: .*mean "level.wav")", R"(b.json:10: sounds.s8.file: .*broken)"}) {
    EXPECT_THAT(said, ContainsRegex(line));
  }
  EXPECT_EQ(std::ranges::count(said, '\n'), 9) << said;
}

TEST(Check, FindsAWrongLetterCaseWhereTheSystemForgivesIt) {
  struct Forgiving : FileSystem {
    Result<std::unique_ptr<Reader>> open(std::string_view path) override {
      return native_file_system()->open(canonical(path));
    }
    std::string canonical(std::string_view path) override {
      return path.ends_with("TONE.wav") ? std::string(path.substr(0, path.size() - 8)) + "tone.wav" : std::string(path);
    }
  } forgiving;
  const TimelineFiles files;
  EXPECT_THAT(message_of(proofread(files.write("b.json", R"({"sounds": {"a": {"file": "TONE.wav"}}})"), forgiving)),
              HasSubstr(R"(sounds.a.file: the letter case differs, which fails on Linux (did you mean "tone.wav"?))"));
}

TEST(Check, PlacesBadSyntaxAndKnowsVersions) {
  const TempDir files;
  const auto said = [&](std::string_view text) { return message_of(proofread_bank(files.write("b.json", text))); };
  EXPECT_THAT(said("{\n\"sounds\": {},\n}"), HasSubstr("b.json:3:1: remove the comma"));
  EXPECT_EQ(said("{}"), "");
  EXPECT_EQ(said(R"({"version": 1})"), "");
  EXPECT_THAT(said(R"({"version": 2})"), HasSubstr("reads version 1"));
}

TEST(Check, ReadsOnPastCommonSlipsOfSyntax) {
  const TimelineFiles files;
  const std::string said = message_of(proofread_bank(files.write("b.json", R"({"sounds": {
  "a": {"file": "tone.wav", "volume": .5, /* */ },
  "b": {"file": 'tone.wav' "pitch": 1} // No comma.
  "c": {file: "gone.wav", "loop": True},
  "d": {"file": ".\level.wav", "volum": 1, "loop_end": 5}}})")));
  for (const char* line :
       {"b.json:2:39: write 0.5, not .5", "b.json:2:49: remove the comma", "b.json:3:17: write 'tone.wav' in straight",
        "b.json:3:34: a comma is missing", "b.json:4:5: a comma is missing", "b.json:4:10: write the key file",
        "write true, not True", "write a backslash as", "b.json:4: sounds.c.file: ", "b.json:5: sounds.d.volum: ",
        "b.json:5: sounds.d: a loop from 0 to 5 seconds does not fit"}) {
    EXPECT_THAT(said, HasSubstr(line));
  }
  EXPECT_EQ(std::ranges::count(said, '\n'), 10) << said;
}

RC_GTEST_PROP(Check, RefusesWhateverItHadToMend, (const std::vector<std::uint8_t>& picks)) {
  constexpr std::array kPieces{"{",   "}", "[",    "]", ",",       ":",    "\"a\"", "1", ".5",
                               "'b'", "'", "True", " ", "\"\\x\"", "/**/", "-",     "k"};
  std::string text = "{\"a\": [";
  for (const int pick : picks) text += kPieces.at(pick % kPieces.size());
  text += "]}";
  Problems problems;
  const auto document = parse_json("f", text, problems);
  RC_ASSERT(problems.count() > 0U || nlohmann::json::accept(text, true));
  RC_ASSERT(problems.count() > 0U || document != nullptr);
}

TEST(Check, TakesTheBanksAndBusesThatComeFirst) {
  const TimelineFiles files;
  const std::string common = files.write("common.json", R"({"buses": {"cave": {}}})");
  const std::string level =
      files.write("level.json", R"({"sounds": {"a": {"file": "tone.wav", "bus": "cave", "sends": {"own": 1}}}})");
  EXPECT_THAT(message_of(proofread_bank(level, {.buses = {"own"}})), HasSubstr(R"(no bus named "cave")"));
  EXPECT_EQ(message_of(proofread_bank(level, {.buses = {"own"}, .banks = {common}})), "");
}

TEST(Check, NamesLettersInPartsAsTheCauseOfAMissingName) {
  const TimelineFiles files;
  EXPECT_THAT(message_of(proofread_bank(
                  files.write("b.json", R"({"buses": {"caf\u00e9": {}, "b": {"parent": "cafe\u0301"}}})"))),
              HasSubstr("NFD"));
}

}  // namespace
}  // namespace sori::test

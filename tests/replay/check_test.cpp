#include <algorithm>
#include <filesystem>

#include "bank/proofreading.hpp"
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
        R"(b.json:7: sounds.s5.file: .*letter case differs .did you mean "tone.wav")",
        R"(b.json:8: sounds.s6.file: .*letter case differs .did you mean "Music")",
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

}  // namespace
}  // namespace sori::test

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <rapidcheck.h>

#include "bank/reader.hpp"
#include "bank/timeline/table.hpp"
#include "support/temp_dir.hpp"

namespace sori::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class Reading : public testing::Test {
 protected:
  // Reading only checks that audio files are there.
  Reading() {
    for (const char* name : {"a.wav", "sfx/tick.wav", "Town.mp3", "Gold.ogg"}) dir.write(name, "audio");
  }

  auto bank(std::string_view text) { return read_bank_table(dir.write("sounds.json", text), *native_file_system()); }
  auto timeline(std::string_view text) { return read_timeline_table(dir.write("t.json", text), *native_file_system()); }

  static std::string error(const auto& result) { return result ? "" : result.error().message; }
  std::string cue_error(std::string_view cue) {
    return error(timeline(fmt::format(R"({{"bank": {{"sounds": {{"coin": {{"file": "a.wav", "tags": ["pickups"]}}}}}},
                                          "cues": [{{"play": "a.wav", "as": "car"}}, {}]}})",
                                      cue)));
  }

  TempDir dir;
};

TEST_F(Reading, AnErrorNamesTheFileTheLineTheKeyAndTheFix) {
  EXPECT_EQ(error(bank("{\"sounds\": {\n\"coin\": {\"file\": \"a.wav\",\n\"bus\": \"sxf\"}}}")),
            dir / "sounds.json" + R"(:3: sounds.coin.bus: no bus named "sxf" (did you mean "sfx"?))");
}

TEST_F(Reading, ANumberAtTheEndOfALineIsOnThatLine) {
  EXPECT_THAT(error(bank("{\"buses\": {\"a\": {\n\"volume\": -1\n}}}")), HasSubstr(":2: buses.a.volume: -1 is out"));
}

TEST_F(Reading, ListsEveryProblemAtOnce) {
  EXPECT_THAT(
      error(bank(R"({"sounds": {"a": {"file": "gone.wav", "volme": 1},
                                        "b": {"file": "a.wav", "loop": "true", "pan": 2, "pan": 0},
                                        "c": {}}})")),
      AllOf(HasSubstr("gone.wav"), HasSubstr(R"(did you mean "volume"?)"),
            HasSubstr(R"(b.loop: expected true or false, not the text "true")"), HasSubstr("b.pan: 2 is out of range"),
            HasSubstr("b.pan: this key is repeated"), HasSubstr(R"(:3: sounds.c: "file" is missing)")));
}

TEST_F(Reading, TakesAFileAsPeopleSaveIt) {
  const auto table = bank(
      "\xEF\xBB\xBF// mine\r\n{\"$schema\": \"x\", \"version\": 1, /* note */\r\n"
      R"("sounds": {"동전 é": {"file": "sfx\\tick.wav", "priority": 2.0}}} // end)");
  ASSERT_EQ(error(table), "");
  EXPECT_EQ((*table)->sound_ids[0], "동전 é");
  EXPECT_EQ((*table)->sounds[0].path, dir / "sfx/tick.wav");
  EXPECT_EQ((*table)->sounds[0].keys.priority, 2);
}

TEST_F(Reading, NamesTheCauseOfBadSyntax) {
  const std::pair<std::string, const char*> cases[] = {
      {" \n", "the file is empty"},
      {"{} {}", "more text after the end"},
      {std::string("{}\0junk", 7), "zero bytes"},
      {"{\"sounds\": {\n", "ends before the JSON is complete"},
      {"{\"buses\": {},\n}", ":2:1: remove the comma"},
      {"{'sounds': {}}", "double quotes"},
      {R"({"a": NaN})", "not NaN"},
      {R"({"a": 1e999})", "too large"},
      {"{\"caf\xE9\": 1}", "not UTF-8"},
      {R"({"sounds": {"a": {"file": "sfx\a.wav"}}})", "write a backslash"},
      {R"({"sounds": {"a": {"file": "sfx\tick.wav"}}})", "write a backslash"},
      {std::string(100'000, '['), "nested deeper than the limit"},
      {"[]", "expected an object"},
      {R"({"version": 2})", "of version 2"},
  };
  for (const auto& [text, cause] : cases) EXPECT_THAT(error(bank(text)), HasSubstr(cause));
}

TEST_F(Reading, RefusesAHugeFileWithoutReadingIt) {
  std::filesystem::resize_file(dir.write("huge.json", "{"), kMaxJsonBytes + 1);
  EXPECT_THAT(error(read_bank_table(dir / "huge.json", *native_file_system())), HasSubstr("limit of 128 MB"));
}

TEST_F(Reading, BusesComeInAnyOrder) {
  const auto table = bank(R"({"buses": {"c": {"parent": "b"}, "b": {"parent": "a"}, "a": {"parent": "sfx"}}})");
  ASSERT_EQ(error(table), "");
  std::vector<std::string_view> names;
  for (const int bus : (*table)->bus_order) names.push_back((*table)->bus_names[bus]);
  EXPECT_THAT(names, ElementsAre("master", "music", "sfx", "ui", "a", "b", "c"));
}

TEST_F(Reading, NamesACycleOfBuses) {
  EXPECT_THAT(error(bank(R"({"buses": {"x": {"parent": "a"}, "a": {"parent": "b"}, "b": {"parent": "a"}}})")),
              HasSubstr("cycle: a -> b -> a"));
  EXPECT_THAT(error(bank(R"({"buses": {"master": {"parent": "sfx"}}})")), HasSubstr("has no parent"));
  EXPECT_THAT(error(bank(R"({"buses": {"ui": {"parent": "sfx"}}})")), HasSubstr(R"(already under "master")"));
}

TEST_F(Reading, TheListShapeFindsClipsWithOrWithoutTheirExtension) {
  const char* text = R"({"bgmList": [{"id": "Town", "clipName": "Town.mp3", "volume": 0.6, "loop": true}],
                         "sfxList": [{"id": "Gold", "clipName": "Gold", "volume": 1.0, "loop": false}]})";
  const auto table = bank(text);
  ASSERT_EQ(error(table), "");
  EXPECT_EQ((*table)->sounds[0].keys.bus, kMusicBus);
  EXPECT_EQ((*table)->sounds[1].keys.bus, kSfxBus);
  EXPECT_EQ((*table)->sounds[1].path, dir / "Gold.ogg");
  dir.write("Gold.wav", "audio");
  EXPECT_THAT(error(bank(text)), HasSubstr("add the extension"));
}

TEST_F(Reading, BanksShareBusesAndKeepTheirOwnFolders) {
  dir.write("sfx/one.json", R"({"sounds": {"tick": {"file": "tick.wav", "bus": "cave"}}})");
  const auto table = timeline(R"({"bank": ["sfx/one.json", {"buses": {"cave": {}}}], "cues": []})");
  ASSERT_EQ(error(table), "");
  EXPECT_EQ((*table)->bank.sounds[0].path, dir / "sfx/tick.wav");
  EXPECT_THAT(error(timeline(R"({"bank": ["sfx/one.json", "sfx/one.json"], "cues": []})")),
              HasSubstr(R"(the id "tick" is taken)"));
}

TEST_F(Reading, AMissingBankIsTheOnlyProblemReported) {
  EXPECT_THAT(error(timeline(R"({"bank": "gone.json", "cues": [{"play": "coin"}]})")),
              AllOf(HasSubstr("t.json:1: bank: "), HasSubstr("gone.json"), Not(HasSubstr("coin"))));
}

TEST_F(Reading, RefusesCuesThatCannotBeMeant) {
  const std::pair<const char*, const char*> cases[] = {
      {R"({"play": "gone.wav"})", "gone.wav"},
      {R"({"play": "conn"})", R"(did you mean "coin"?)"},
      {R"({"stop": "cat"})", R"(did you mean "car"?)"},
      {R"({"stop": "coin"})", R"(did you mean "sound:coin"?)"},
      {R"({"stop": "music"})", R"(did you mean "bus:music"?)"},
      {R"({"stop": "bus:nope"})", R"(no bus named "nope")"},
      {R"({"pause": "tag:pickup"})", R"(did you mean "pickups"?)"},
      {R"({"paly": "coin"})", R"(did you mean "play"?)"},
      {R"({"at": 1})", "does nothing"},
      {R"({"play": "coin", "stop": "car"})", "does one thing"},
      {R"({"set": "car"})", "sets nothing"},
      {R"({"seek": "car"})", R"("to" is missing)"},
      {R"({"stop": "car", "volume": 1})", R"(unknown key "volume")"},
      {R"({"report": "bus:sfx"})", "takes one voice"},
      {R"({"at": -1, "stop": "car"})", "cues[1].at: -1 is out of range"},
      {R"({"at": 1e300, "stop": "car"})", "out of range"},
      {R"({"play": "coin", "pitch": 0})", "out of range"},
      {R"({"play": "coin", "priority": 1.5})", "whole number"},
      {R"({"play": "coin", "loop_start": 2, "loop_end": 1})", "after the loop's start"},
      {R"({"play": "coin", "stream": true, "hold": "decoded"})", "contradicts"},
      {"3", "expected an object"},
  };
  for (const auto& [cue, cause] : cases) EXPECT_THAT(cue_error(cue), HasSubstr(cause)) << cue;
}

TEST_F(Reading, AFileThatIsWrongThroughoutGivesABoundedMessage) {
  std::string cues;
  for (int i = 0; i < 3000; ++i) cues += fmt::format(R"({{"stop": "voice{}"}},)", i);
  EXPECT_THAT(cue_error(cues + R"({"stop": "car"})"), testing::EndsWith("and 2000 more problems"));
}

TEST_F(Reading, AnyDamageGivesATableOrAnErrorThatNamesTheFile) {
  const std::string clean = R"({"bank": {"buses": {"b": {"parent": "sfx"}}, "sounds": {"s": {"file": "a.wav",
    "tags": ["t"]}}}, "length": 2, "cues": [{"at": 0, "play": "s", "as": "v", "bus": "b"}, {"set": "v", "pan": 1,
    "mute": true}, {"stop": "tag:t"}, {"add": "a.wav", "tag": "u"}, {"seek": "sound:a.wav", "to": 1}]})";
  ASSERT_EQ(error(timeline(clean)), "");
  EXPECT_TRUE(rc::check([&] {
    std::string text = clean;
    for (int edits = *rc::gen::inRange(1, 4); edits > 0; --edits) {
      const auto at = *rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, text.size()));
      text.replace(at, *rc::gen::inRange(0, 4), *rc::gen::element("", "x", "\"", "0", "[", "}", ",", "null", "\xFF"));
    }
    const auto table = timeline(text);
    RC_ASSERT(table.has_value() || table.error().message.starts_with(dir / "t.json:"));
  }));
}

}  // namespace
}  // namespace sori::test

// Goes up to each limit of banks, timelines and packs, and one past it.
#include "limit_rig.hpp"
#include "sori/bank.hpp"
#include "sori/timeline.hpp"
#include "support/timeline_files.hpp"

namespace sori::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class FileLimit : public testing::Test {
 protected:
  std::string bank(const std::string& text, std::size_t megabytes = 64) {
    const std::string path = files.write("bank.json", text);
    Rig rig({.max_voices = 16});
    const MemoryCap cap(megabytes);
    return refusal(load_bank(rig.engine, path));
  }
  std::string timeline(const std::string& text, std::size_t megabytes = 128) {
    const std::string path = files.write("timeline.json", text);
    const MemoryCap cap(megabytes);
    return refusal(Timeline::open(path, {.output = Output::kOffline}));
  }
  /// `make` gives a bank with that many of something.
  template <class Make>
  void expect_most(int most, std::string_view cause, Make make) {
    EXPECT_EQ(bank(make(most)), "accepted");
    EXPECT_THAT(bank(make(most + 1)), AllOf(HasSubstr("bank.json:1"), HasSubstr(std::string(cause))));
  }
  static std::string with_sound(const std::string& keys) { return R"({"sounds": {"a": {)" + keys + "}}}"; }

  TimelineFiles files;
};

TEST_F(FileLimit, Size) {
  const std::string path = padded_file(files, "huge.json", "{", (128 << 20) + 1);
  Rig rig({.max_voices = 16});
  const MemoryCap cap(8);
  EXPECT_THAT(refusal(load_bank(rig.engine, path)), HasSubstr("limit of 128 MB"));
  EXPECT_THAT(refusal(Timeline::open(path, {.output = Output::kOffline})), HasSubstr("limit of 128 MB"));
}

TEST_F(FileLimit, Nesting) {
  EXPECT_THAT(bank(std::string(32, '[') + std::string(32, ']')), HasSubstr("expected an object"));
  EXPECT_THAT(bank(std::string(33, '[') + std::string(33, ']')), HasSubstr("limit of 32"));
}

TEST_F(FileLimit, Values) {
  if (!tries_large_limits()) GTEST_SKIP();
  EXPECT_THAT(bank("[" + repeated("0", 10'000'000) + "]", 1536), HasSubstr("limit of 10000000 values"));
}

TEST_F(FileLimit, ProblemsListed) {
  const std::string message = bank("{" + repeated(R"("x#": 0)", 1002) + "}");
  EXPECT_EQ(std::ranges::count(message, '\n'), 1000);
  EXPECT_THAT(message, HasSubstr("2 more"));
}

TEST_F(FileLimit, Layers) {
  expect_most(64, "at most 64 layers",
              [](int count) { return with_sound(R"("layers": [)" + repeated(R"("tone.wav")", count) + "]"); });
}

TEST_F(FileLimit, CurvePoints) {
  expect_most(256, "1 to 256 points", [](int count) {
    return with_sound(R"("file": "tone.wav", "curves": {"p": {"volume": [)" + repeated("[#, 1]", count) + "]}}");
  });
}

TEST_F(FileLimit, CurvesOfALayer) {
  expect_most(256, "at most 256 curves", [](int count) {
    return with_sound(R"("layers": [{"file": "tone.wav", "curves": {"own": {"pitch": [[0, 1]]}}}], "curves": {)" +
                      repeated(R"("p#": {"volume": [[0, 1]]})", count - 1) + "}");
  });
  expect_most(8, "at most 8 buses", [](int count) {
    return R"({"buses": {)" + repeated(R"("b#": {})", count) +
           R"(}, "sounds": {"a": {"file": "tone.wav", "curves": {)" +
           repeated(R"("p#": {"sends": {"b#": [[0, 1]]}})", count) + "}}}}";
  });
}

TEST_F(FileLimit, ParametersOfOneVoice) {
  Rig rig;
  ASSERT_TRUE(load_bank(rig.engine, files.write("bank.json", with_sound(R"("layers": ["tone.wav"])"))));
  const Voice voice = rig.engine.play("a");
  for (int i = 0; i <= 256; ++i) rig.engine.set_parameter(voice, std::to_string(i), 1);
  EXPECT_EQ(rig.engine.parameter("255", voice), 1);
  EXPECT_EQ(rig.engine.parameter("256", voice), 0);
  EXPECT_THAT(rig.log(), testing::ElementsAre(HasSubstr("at most 256 parameters")));
}

TEST_F(FileLimit, BeatsInABar) {
  expect_most(1000, "1000", [](int count) {
    return with_sound(fmt::format(R"("file": "tone.wav", "bpm": 60, "beats_per_bar": {})", count));
  });
}

TEST_F(FileLimit, Tags) {
  expect_most(256, "at most 256 tags", [](int count) {
    return with_sound(R"("file": "tone.wav", "tags": [)" + repeated(R"("#")", count) + "]");
  });
}

TEST_F(FileLimit, Sends) {
  expect_most(8, "the most is 8", [](int count) {
    return R"({"buses": {)" + repeated(R"("#": {})", count) + R"(, "a": {"sends": {)" + repeated(R"("#": 1)", count) +
           "}}}}";
  });
}

TEST_F(FileLimit, DepthOfBuses) {
  expect_most(32, "at most 32 deep", [](int count) {
    std::string buses = R"("0": {})";
    for (int i = 1; i < count; ++i) buses += fmt::format(R"(, "{}": {{"parent": "{}"}})", i, i - 1);
    return R"({"buses": {)" + buses + "}}";
  });
}

TEST_F(FileLimit, Effects) {
  const auto chain = [](int count) { return R"({"effects": [)" + repeated(R"({"type": "low_pass"})", count) + "]}"; };
  expect_most(64, "at most 64 effects", [&](int count) { return R"({"buses": {"a": )" + chain(count) + "}}"; });
  expect_most(1024, "limit of 1024 effects", [&](int count) {
    return R"({"buses": {)" + repeated(R"("#": )" + chain(64), 16) + R"(, "a": )" + chain(count - 1024) + "}}";
  });
}

TEST_F(FileLimit, ZonesAndDucks) {
  expect_most(256, "more than 256 zones", [](int count) {
    return R"({"zones": {)" + repeated(R"("#": {"bus": "ui", "radius": 1})", count) + "}}";
  });
  expect_most(256, "256 ducks",
              [](int count) { return R"({"buses": {)" + repeated(R"("#": {"duck": {"by": "ui"}})", count) + "}}"; });
}

TEST_F(FileLimit, TheLengthOfATimeline) {
  EXPECT_EQ(timeline(R"({"length": 43200, "cues": []})"), "accepted");
  EXPECT_THAT(timeline(R"({"length": 43200.1, "cues": []})"), AllOf(HasSubstr("timeline.json:1"), HasSubstr("43200")));
  EXPECT_THAT(timeline(R"({"cues": [{"at": 43200.1, "play": "tone.wav"}]})"), HasSubstr("43200"));
  EXPECT_THAT(timeline(R"({"engine": {"max_voices": 1048577}, "cues": []})"), HasSubstr("1048576"));
}

TEST_F(FileLimit, TheTailOfATimeline) {
  if (!tries_large_limits()) GTEST_SKIP();
  const std::string path = files.write("tail.json", R"({"cues": [{"play": "tone.wav"}],
      "bank": {"buses": {"sfx": {"effects": {"type": "delay", "time": 5, "feedback": 0.99}}}}})");
  const MemoryCap cap(64);
  Timeline timeline = Timeline::open(path, {.output = Output::kOffline, .rate = 8000}).value();
  EXPECT_THAT(refusal(timeline.render([](std::span<const float>) { return Result<>(); })),
              HasSubstr("still sounds 10 minutes after"));
}

TEST_F(FileLimit, MergedVoices) {
  const std::string path =
      files.write("bank.json", R"({"sounds": {)" + repeated(R"("#": {"file": "tone.wav", "merge": 1})", 1025) + "}}");
  Rig rig({.max_heard = 2048, .max_voices = 4096});
  const MemoryCap cap(32);
  const Bank loaded = load_bank(rig.engine, path, {.read_audio = true}).value();
  std::vector<Voice> seconds;
  for (const Sound sound : loaded.sounds) {
    rig.engine.play(sound);
    seconds.push_back(rig.engine.play(sound));
  }
  rig.run(10ms);
  EXPECT_EQ(std::ranges::count_if(seconds, [&](Voice voice) { return rig.engine.fate(voice) == Fate::kMerged; }), 1024);
  EXPECT_NE(rig.engine.fate(seconds.back()), Fate::kMerged);
  EXPECT_EQ(rig.engine.state(seconds.back()), VoiceState::kPlaying);
}

TEST_F(FileLimit, TheCallsOfATimeline) {
  if (!tries_large_limits()) GTEST_SKIP();
  // A file that only the bank names stands for each sound that uses it.
  const std::string sounds = repeated(R"("#": {"file": "tone.wav"})", 1000);
  const std::string cues = repeated(R"({"stop": "sound:tone.wav"})", 10'001);
  EXPECT_THAT(timeline(R"({"bank": {"sounds": {)" + sounds + R"(}}, "cues": [)" + cues + "]}", 2048),
              HasSubstr("limit of 10000000 calls"));
}

#ifdef SORI_WITH_ZIP
// A ZIP64 file whose directory lists one deflated bank.json of this size, `count` times.
std::string zip_listing(std::uint64_t count, std::uint32_t size) {
  const std::string common =
      little(20, 4) + little(8, 2) + little(0, 8) + little(2, 4) + little(size, 4) + little(9, 4);
  const std::string file = "PK\3\4" + common + "bank.json" + little(3, 2);
  const std::string entry = "PK\1\2" + little(20, 2) + common + little(0, 8) + little(0, 6) + "bank.json";
  std::string zip = file;
  for (std::uint64_t i = 0; i < count; ++i) zip += entry;
  const std::size_t end = zip.size();
  zip += "PK\6\6" + little(44, 8) + little(45, 2) + little(45, 2) + little(0, 8) + little(count, 8) + little(count, 8);
  zip += little(end - file.size(), 8) + little(file.size(), 8);
  zip += "PK\6\7" + little(0, 4) + little(end, 8) + little(1, 4);
  return zip += "PK\5\6" + little(0, 4) + std::string(12, '\xFF') + little(0, 2);
}

TEST_F(FileLimit, FilesInAPack) {
  EXPECT_THAT(bank(zip_listing(1'000'001, 0), 8), HasSubstr("limit of 1000000 files"));
}

TEST_F(FileLimit, ADeflatedFileInAPack) {
  EXPECT_THAT(bank(zip_listing(1, (256 << 20) + 1), 8), HasSubstr("limit of 256 MB"));
}
#endif

}  // namespace
}  // namespace sori::test

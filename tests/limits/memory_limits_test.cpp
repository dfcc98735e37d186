// The limits that keep a small file from asking for a great deal of memory.
#include "effects/footprint.hpp"
#include "limit_rig.hpp"
#include "sori/bank.hpp"
#include "sori/timeline.hpp"

namespace sori::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

class MemoryLimit : public testing::Test {
 protected:
  /// A WAV of 16-bit silence at 8 kHz.
  std::string silence(std::uint64_t frames, int channels = 1) const {
    const std::uint64_t bytes = 2 * frames * channels;
    const std::string start = "RIFF" + little(36 + bytes, 4) + "WAVEfmt " + little(16, 4) + little(1, 2) +
                              little(channels, 2) + little(8000, 4) + little(16'000 * channels, 4) +
                              little(2 * channels, 2) + little(16, 2) + "data" + little(bytes, 4);
    return padded_file(folder, "silence.wav", start, start.size() + bytes);
  }
  std::string render(const std::string& text, std::size_t megabytes) const {
    const std::string path = folder.write("timeline.json", text);
    const MemoryCap cap(megabytes);
    Result<Timeline> timeline = Timeline::open(path, widest());
    return timeline ? refusal(timeline->render([](std::span<const float>) { return Result<>(); })) : refusal(timeline);
  }

  /// Here a delay takes 29.3 MB, so there is room for 34.
  static Config widest() { return {.output = Output::kOffline, .rate = 192'000, .channels = 8, .max_voices = 16}; }

  TempDir folder;
};

TEST_F(MemoryLimit, AClip) {
  Rig rig;
  const std::string path = silence((1 << 30) + 1);
  const MemoryCap cap(8);
  EXPECT_THAT(refusal(rig.engine.load(path, {.hold = Hold::kDecoded})), HasSubstr("the limit is 2048 MB"));
  EXPECT_THAT(refusal(rig.engine.load(path, {.hold = Hold::kCompressed})), HasSubstr("in memory is 2048 MB"));
  EXPECT_EQ(refusal(rig.engine.load(path, {.hold = Hold::kStreamed})), "accepted");
}

TEST_F(MemoryLimit, AnImpulseResponse) {
  Rig rig({.rate = 8000});
  const MemoryCap cap(16);
  const auto add = [&](int frames) {
    return refusal(rig.engine.add_effect(rig.engine.bus("sfx"), Convolution{.file = silence(frames)}));
  };
  EXPECT_EQ(add(160'000), "accepted");
  EXPECT_THAT(add(160'001), HasSubstr("at most 20 s"));
}

#ifdef SORI_WITH_SOFA
TEST_F(MemoryLimit, ASofaFile) {
  Rig rig;
  const std::string huge = padded_file(folder, "huge.sofa", "\x89HDF\r\n\x1A\n", (256 << 20) + 1);
  const MemoryCap cap(64);
  EXPECT_THAT(refusal(rig.engine.load_hrtf(huge)), HasSubstr("the limit for a SOFA file, 256 MB"));
  EXPECT_THAT(refusal(rig.engine.load_hrtf(SORI_SOURCE_DIR "/tests/data/sofa/toy_dense.sofa")),
              HasSubstr("200001 measurements, and the limit is 200000"));
}
#endif

TEST_F(MemoryLimit, NoEffectTakesMuchMoreThanItIsCountedAs) {
  Config config{.output = Output::kOffline, .rate = 96'000, .files = native_file_system()};
  const std::string response = silence(8000, 2);
  for (const EffectType& type : effect_types()) {
    const BuiltinEffect effect{.type = std::string(type.name), .file = type.needs_file ? response : ""};
    const std::unique_ptr<Effect> made = make_effect(effect).value();
    const std::size_t counted = fx::footprint_of(effect, config, 8);
    const MemoryCap cap(1 + (counted * 3 / 2 >> 20));
    EXPECT_NO_THROW(made->prepare(config.rate, 8)) << type.name;
  }
}

TEST_F(MemoryLimit, TheEffectsOfABankAreRefusedBeforeAnyIsMade) {
  silence(160'000, 8);
  Rig rig(widest());
  const MemoryCap cap(8);
  const auto load = [&](std::string_view effect, int count) {
    const std::string text = R"({"buses": {"a": {"effects": [)" + repeated(effect, count, ",\n") + "]}}}";
    return refusal(load_bank(rig.engine, folder.write("bank.json", text)));
  };
  EXPECT_THAT(load(R"({"type": "delay"})", 35),
              AllOf(HasSubstr("bank.json:35"), HasSubstr("would take 1026 MB, and the limit is 1024 MB")));
  EXPECT_THAT(load(R"({"type": "convolution", "file": "silence.wav"})", 3),
              AllOf(HasSubstr("bank.json:3"), HasSubstr("the limit is 1024 MB")));
}

TEST_F(MemoryLimit, EffectsCountUntilTheyHaveGone) {
  if (!tries_large_limits()) GTEST_SKIP();
  Rig rig(widest());
  const Bus sfx = rig.engine.bus("sfx");
  const MemoryCap cap(1024 + 64);
  for (int i = 0; i < 34; ++i) ASSERT_TRUE(rig.engine.add_effect(sfx, Delay{}));
  rig.engine.remove_effect(rig.engine.effects(sfx).front());
  EXPECT_THAT(refusal(rig.engine.add_effect(sfx, Delay{})), HasSubstr("the limit is 1024 MB"));
  rig.run(20ms);
  EXPECT_EQ(refusal(rig.engine.add_effect(sfx, Delay{})), "accepted");
}

TEST_F(MemoryLimit, TheEffectsThatCuesAdd) {
  if (!tries_large_limits()) GTEST_SKIP();
  const std::string cues = repeated(R"({"add_effect": "sfx", "type": "delay", "name": "#"})", 35, ",\n");
  EXPECT_THAT(render(R"({"length": 0.01, "cues": [)" + cues + "]}", 1024 + 96),
              AllOf(HasSubstr("timeline.json:35"), HasSubstr("the limit is 1024 MB")));
  const std::string recorded = R"({"recording": {"rate": 192000, "channels": 8}, "length": 0.01,
      "cues": [{"at": 0, "add_rack": "bus:master"},)" +
                               repeated(R"({"at": 0, "add_effect": "bus:master", "type": "delay", "name": "#"})", 35) +
                               "]}";
  EXPECT_THAT(render(recorded, 1024 + 96),
              AllOf(HasSubstr("timeline.json: the effect that is added at 0.000 s"), HasSubstr("limit is 1024 MB")));
}

TEST_F(MemoryLimit, ARecordingThatLoadsTheSameEarsAgainAndAgain) {
  EXPECT_EQ(render(R"({"recording": {"rate": 192000, "max_voices": 16}, "length": 0.01, "cues": [)" +
                       repeated(R"({"at": 0, "ears": "bus:master"})", 500) + "]}",
                   32),
            "accepted");
}

TEST_F(MemoryLimit, AFullRecordingSaysSoAndCanBeOpened) {
  if (!tries_large_limits()) GTEST_SKIP();
  const MemoryCap cap(1024);
  {
    Rig rig({.rate = 8000, .record = true});
    const Bus sfx = rig.engine.bus("sfx");
    for (int call = 0; call < 1'500'000; ++call) {
      rig.engine.set_volume(sfx, static_cast<float>(call % 1000) / 999, 10ms);
      if (call % 1000 == 0) rig.run_frames(128);
    }
    EXPECT_THAT(rig.engine.save_recording(folder / "full.json").value(), ElementsAre(HasSubstr("recording is full")));
  }
  const Timeline replay =
      Timeline::open(folder / "full.json", {.output = Output::kOffline, .log = [](auto...) {}}).value();
  EXPECT_GT(replay.length(), Seconds(1000 * 128 / 8000));
}

TEST_F(MemoryLimit, ARecordingEndsAtTwelveHours) {
  if (!tries_large_limits()) GTEST_SKIP();
  const MemoryCap cap(64);
  Rig rig({.rate = 8000, .channels = 1, .record = true});
  for (int minute = 0; minute < 12 * 60; ++minute) rig.run(60s);
  EXPECT_TRUE(rig.engine.save_recording(folder / "long.json").value().empty());
  rig.run_frames(1);
  EXPECT_THAT(rig.engine.save_recording(folder / "long.json").value(),
              ElementsAre(HasSubstr("full (from 43200.000 s)")));
}

}  // namespace
}  // namespace sori::test

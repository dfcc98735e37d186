// Decoded, compressed and streamed clips sound the same.

#include <rapidcheck.h>

#include <cmath>

#include "assets/fixtures.hpp"

namespace sori::test {
namespace {

std::string file_in_format(const std::string& format) {
  if (format == "opus") return bytes_of_file(test_file("assets/data/sweep.opus"));
  if (format == "adpcm") return bytes_of_file(test_file("assets/data/sweep_adpcm.wav"));
  if (format == "mp3") return bytes_of_file(test_file("data/vbr_no_header.mp3"));
  if (format == "chained") return bytes_of_file(test_file("data/chained.ogg"));
  if (format == "custom") return "SAW 90000 90000";
  return encoded(noise(2 * 90'000, 1, 0.3F), {.rate = 44'100, .channels = 2, .loop = LoopRegion{30'011, 80'003}},
                 format);
}

// One engine for each hold, all with the same file.
struct Trio {
  explicit Trio(const std::string& file) {
    for (const Hold hold : kHolds) {
      rigs.push_back(std::make_unique<DiskRig>(Config{.channels = 2, .max_voices = 64, .codecs = {saw_codec()}}));
      rigs.back()->disk.put("file", file);
      sounds.push_back(must_load(*rigs.back(), "file", hold));
    }
  }

  /// How far the others are from the decoded one.
  double difference(const std::function<Samples(Rig&, Sound)>& perform) {
    std::vector<Samples> heard;
    for (std::size_t i = 0; i < rigs.size(); ++i) {
      heard.push_back(perform(*rigs[i], sounds[i]));
      rigs[i]->engine.stop(sounds[i]);
      rigs[i]->run(20ms);
      EXPECT_EQ(rigs[i]->engine.stats().stream_underruns, 0U);
    }
    loudest = std::max(loudest, peak(heard[0]));
    return std::max(max_difference(heard[0], heard[1]), max_difference(heard[0], heard[2]));
  }

  std::vector<std::unique_ptr<DiskRig>> rigs;
  std::vector<Sound> sounds;
  double loudest = 0;
};

Frame any_frame(Frame from, Frame to) { return *rc::gen::resize(100, rc::gen::inRange(from, to)); }

class EveryHold : public testing::TestWithParam<std::string> {
 protected:
  Trio trio{file_in_format(GetParam())};
  const double tolerance = GetParam() == "opus" ? 1e-5 : 0;
};

TEST_P(EveryHold, PlaysTheSameFromStartToEnd) {
  EXPECT_EQ(trio.difference([](Rig& rig, Sound sound) {
    rig.engine.play(sound);
    Samples out = rig.run(rig.engine.info(sound).value().length() + 50ms);
    EXPECT_THAT(endings(rig), testing::ElementsAre(EndReason::kCompleted));
    return out;
  }),
            0);
  EXPECT_GT(trio.loudest, 0.05);
}

TEST_P(EveryHold, PlaysTheSameAtAnyPitchThroughLoopsAndSeeks) {
  const ClipInfo info = trio.rigs[0]->engine.info(trio.sounds[0]).value();
  const auto any_time = [&] { return Seconds(static_cast<double>(any_frame(0, info.frames)) / info.rate); };
  const auto any_pitch = [] {
    return *rc::gen::arbitrary<bool>() ? 1 : std::exp2(static_cast<double>(any_frame(-300, 500)) * 0.01);
  };
  const auto property = [&] {
    const Frame length = any_frame(1, std::min<Frame>(info.frames, Frame{2} << any_frame(0, 17)));
    const Frame start = any_frame(0, info.frames - length + 1);
    const Seconds lead(static_cast<double>(start + length - any_frame(1, 3000)) / info.rate);
    const PlayOptions options{.volume = 0.5F,
                              .pitch = static_cast<float>(any_pitch()),
                              .loop_count = static_cast<int>(any_frame(0, 4)),
                              .loop_region = LoopRegion{start, start + length},
                              .from = lead};
    const Seconds there = any_time();
    const Seconds fade(static_cast<double>(any_frame(0, 60)) / 1000);
    const auto pitch = static_cast<float>(any_pitch());
    const Frame finish = any_frame(0, 8000);
    const double difference = trio.difference([&](Rig& rig, Sound sound) {
      const Frame now = rig.engine.frame();
      const Voice voice = rig.engine.play(sound, options);
      rig.engine.finish_loop(voice, now + finish);
      rig.engine.seek(voice, there, fade, now + 5000);
      rig.engine.set_pitch(voice, pitch, fade, now + 6000);
      return rig.run_frames(8192);
    });
    RC_ASSERT(difference <= tolerance);
  };
  EXPECT_TRUE(rc::check(property));
}

TEST_P(EveryHold, PlaysManyTimesOver) {
  EXPECT_LE(trio.difference([](Rig& rig, Sound sound) {
    for (int i = 0; i < 6; ++i) rig.engine.play(sound, {.volume = 0.1F, .loop = true, .from = i * 310ms});
    return rig.run(700ms);
  }),
            tolerance);
}

std::vector<std::string> formats_to_hold() {
  std::vector<std::string> formats{"wav", "adpcm", "flac", "ogg", "chained", "opus", "mp3", "custom"};
  std::erase_if(formats, std::not_fn(is_built_in));
  return formats;
}

INSTANTIATE_TEST_SUITE_P(Formats, EveryHold, testing::ValuesIn(formats_to_hold()),
                         [](const auto& test) { return test.param; });

// Below a step of 0.7 the resampler looks further back than above it.
TEST(Holds, AStreamKeepsItsLastPageWhileThePitchRises) {
  Trio trio(file_in_format("wav"));
  const auto perform = [](Rig& rig, Sound sound) {
    const Frame start = rig.engine.frame() + 8 * 128 + 5;
    const Voice voice = rig.engine.play(sound, {.pitch = 0.4383F, .at = start});
    rig.engine.seek(voice, Seconds(64'941.0 / 44'100), 20ms, start + 5000);
    rig.engine.set_pitch(voice, 1, 20ms, start + 6000);
    return rig.run_frames(9000);
  };
  EXPECT_EQ(trio.difference(perform), 0);
}

TEST(Holds, AModuleJoinsItsHeadOnEveryPass) {
  if (!is_built_in("mod")) GTEST_SKIP() << "this build has no libopenmpt";
  Trio trio(bytes_of_file(test_file("assets/data/notes.mod")));
  EXPECT_EQ(trio.difference([](Rig& rig, Sound sound) {
    rig.engine.play(sound, {.loop = true});
    return rig.run(9s);
  }),
            0);
  EXPECT_GT(trio.loudest, 0.05);
}

TEST(Holds, AgreeAtTheExtremesOfPitch) {
  Trio trio(file_in_format("wav"));
  for (const float pitch : {kMinPitch, 100.0F, kMaxPitch}) {
    EXPECT_EQ(trio.difference([&](Rig& rig, Sound sound) {
      const Voice voice = rig.engine.play(sound, {.pitch = pitch, .loop = true, .from = 1s});
      rig.engine.seek(voice, 500ms, kDeclick, rig.engine.frame() + 1000);
      return rig.run(50ms);
    }),
              0)
        << pitch;
  }
}

TEST(Holds, AgreeThroughAPauseAndASilentSpell) {
  Trio trio(file_in_format("wav"));
  EXPECT_EQ(trio.difference([](Rig& rig, Sound sound) {
    const Voice voice = rig.engine.play(sound, {.loop = true, .from = -20ms});
    rig.engine.pause(voice, kDeclick, 20'000);
    rig.engine.resume(voice, kDeclick, 30'000);
    rig.engine.mute(voice, kDeclick, 40'000);
    rig.engine.unmute(voice, kDeclick, 140'000);
    return rig.run(3500ms);
  }),
            0);
}

TEST(Holds, AreChosenBySizeAndReported) {
  DiskRig rig({.codecs = {saw_codec()}});
  rig.disk.put("effect", "SAW 480000 480000");
  rig.disk.put("jingle", "SAW 2880000 2880000");
  rig.disk.put("music", "SAW 2880000 2880000" + std::string(2 << 20, ' '));
  const ClipInfo effect = rig.engine.info(must_load(rig, "effect")).value();
  const ClipInfo jingle = rig.engine.info(must_load(rig, "jingle")).value();
  const ClipInfo music = rig.engine.info(must_load(rig, "music")).value();
  EXPECT_EQ(effect.hold, Hold::kDecoded);
  EXPECT_EQ(jingle.hold, Hold::kCompressed);
  EXPECT_EQ(music.hold, Hold::kStreamed);
  EXPECT_EQ(music.format, "saw");
  EXPECT_EQ(music.length(), 60s);
  EXPECT_LT(music.bytes, 100'000U);
  EXPECT_EQ(rig.engine.stats().clip_bytes, effect.bytes + jingle.bytes + music.bytes);
}

}  // namespace
}  // namespace sori::test

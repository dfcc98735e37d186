// Files that engines get wrong, and loops, markers and speakers, played in every hold.

#include <fmt/core.h>

#include <cmath>

#include "assets/fixtures.hpp"
#include "support/temp_dir.hpp"

namespace sori::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

// The frames of `source` in these ranges, one after another.
Samples spliced(const Samples& source, std::initializer_list<LoopRegion> ranges) {
  Samples out;
  for (const auto [start, end] : ranges) out.insert(out.end(), source.begin() + start, source.begin() + end);
  return out;
}

Samples ramp_of_16_bits(int frames) {
  Samples ramp(frames);
  for (int i = 0; i < frames; ++i) ramp[i] = static_cast<float>(i) / 32768;
  return ramp;
}

class HeldFile : public testing::TestWithParam<Hold> {
 protected:
  /// Loads the file into an engine of its own rate and channels, which plays it unchanged.
  void open(const std::string& path, int channels = 0) {
    const auto decoder = open_decoder(path);
    ASSERT_TRUE(decoder) << decoder.error().message;
    const AudioInfo& file = (*decoder)->info();
    whole.resize(file.frames * file.channels);
    ASSERT_TRUE((*decoder)->read(whole));
    rig.emplace(Config{.rate = file.rate, .channels = channels > 0 ? channels : file.channels});
    sound = must_load(*rig, path, GetParam());
    info = rig->engine.info(sound).value();
    EXPECT_EQ(info.hold, GetParam());
  }
  void open_case(const std::string& name) { open(test_file("data/" + name)); }
  void open_made(const Samples& samples, const AudioInfo& shape, int channels = 0) {
    open(dir.write("made.wav", encoded(samples, shape)), channels);
  }

  void expect_plays(Samples expected, const PlayOptions& options = {}) {
    rig->engine.play(sound, options);
    expect_rest(std::move(expected));
  }

  /// Expects exactly this, then silence, and a voice that has completed.
  void expect_rest(Samples expected) {
    expected.resize(expected.size() + 1000 * info.channels);
    EXPECT_THAT(rig->run_frames(std::ssize(expected) / info.channels), Follows(expected, 0));
    EXPECT_THAT(endings(*rig), ElementsAre(EndReason::kCompleted));
  }

  TempDir dir;
  std::optional<Rig> rig;
  Sound sound;
  ClipInfo info;
  Samples whole;
};

TEST_P(HeldFile, FourFramesLoopAtAnyPullSize) {
  open_case("loop4.wav");
  rig->engine.play(sound, {.loop = true});
  int frame = 0;
  for (const int pull : {1, 3, 4, 127, 128, 129, 5000}) {
    for (const float sample : rig->run_frames(pull)) ASSERT_EQ(sample * 32768, 24'000 - 6000 * (frame++ % 4));
  }
}

TEST_P(HeldFile, LoopPointsCountOnlyWhenAskedToLoop) {
  open_case("smpl_100_199.wav");
  const Samples ramp = ramp_of_16_bits(1000);
  expect_plays(ramp);
  rig->engine.play(sound, {.loop = true, .at = 4096});
  rig->run_frames(4096 - rig->engine.frame());
  EXPECT_THAT(rig->run_frames(500), Follows(spliced(ramp, {{0, 200}, {100, 200}, {100, 200}, {100, 200}}), 0));
}

TEST_P(HeldFile, ALoopLengthOnePastTheEndIsCut) {
  open_case("tags_len_plus1.ogg");
  EXPECT_EQ(info.loop, (LoopRegion{4400, 44'100}));
  const Frame n = info.channels;
  expect_plays(spliced(whole, {{0, 44'100 * n}, {4400 * n, 44'100 * n}}), {.loop_count = 2});
}

TEST_P(HeldFile, Extensible24BitIsExact) {
  open_case("ext24.wav");
  expect_plays(ramp_of_16_bits(999));
}

TEST_P(HeldFile, EveryFrameIsHeardBeforeItFinishes) {
  const std::map<std::string, Frame> lengths{{"bext_odd_junk.wav", 1000},
                                             {"gapless_lame.mp3", 44'100},
                                             {"vbr_no_header.mp3", 101'376},
                                             {"chained.ogg", 200'006}};
  for (const auto& [name, frames] : lengths) {
    if (!is_built_in(name)) continue;
    SCOPED_TRACE(name);
    open_case(name);
    EXPECT_EQ(info.frames, frames);
    for (float& sample : whole) sample *= 0.5F;
    expect_plays(whole, {.volume = 0.5F});
  }
}

TEST_P(HeldFile, AnMp3sPositionLeavesOutItsDelay) {
  if (!is_built_in("mp3")) GTEST_SKIP() << "this build has no libmpg123";
  open_case("gapless_lame.mp3");
  rig->engine.report(rig->engine.play(sound), 1000);
  rig->run_frames(2000);
  EXPECT_NEAR(rig->notifications().at(0).position.count() * info.rate, 1000, 1e-6);
}

TEST_P(HeldFile, ACutFilePlaysWhatIsThereAndWarns) {
  open_case("truncated.ogg");
  EXPECT_THAT(rig->log(), ElementsAre(HasSubstr("truncated.ogg")));
  expect_plays(whole);
}

TEST_P(HeldFile, ABadFileIsAnErrorAndOtherSoundsGoOn) {
  open_made(constant(0.5F, 1), {.rate = kRate, .channels = 1});
  rig->engine.play(sound);
  const auto error_of = [&](const std::string& path) {
    return rig->engine.load(path, {.hold = GetParam()}).error().message;
  };
  EXPECT_THAT(error_of(test_file("data/empty.wav")), AllOf(HasSubstr("empty.wav"), HasSubstr("no audio")));
  EXPECT_THAT(error_of(dir.write("text.ogg", "Hello")), AllOf(HasSubstr("text.ogg"), HasSubstr("not audio")));
  EXPECT_THAT(error_of(dir / "gone.ogg"), AllOf(HasSubstr("gone.ogg"), HasSubstr("No such file")));
  EXPECT_FALSE(rig->engine.play(dir / "gone.ogg", {.bus = rig->engine.bus("music")}));
  expect_rest(whole);
}

TEST_P(HeldFile, APathIsUtf8) {
  open(dir.write("この子 블랙 Motörhead.wav", wav_of(noise(40'000))));
  expect_plays(noise(40'000));
}

TEST_P(HeldFile, SamplesThatAreNotFiniteAreSilent) {
  Samples samples = noise(40'000);
  std::string file = wav_of(samples);
  const std::size_t data = file.find("data") + 8;
  for (const int frame : {10, 30'000}) {
    const float bad = frame == 10 ? NAN : INFINITY;
    file.replace(data + 4 * frame, 4, reinterpret_cast<const char*>(&bad), 4);
    samples[frame] = 0;
  }
  open(dir.write("nan.wav", file));
  expect_plays(samples);
}

TEST_P(HeldFile, AnIntroLeadsIntoACountedLoopAndAnOutro) {
  open_made(noise(100'000), {.rate = kRate, .channels = 1, .loop = LoopRegion{30'001, 70'003}});
  expect_plays(spliced(whole, {{0, 70'003}, {30'001, 70'003}, {30'001, 100'000}}), {.loop_count = 3});
}

TEST_P(HeldFile, FinishingALoopEndsThePassAndPlaysTheOutro) {
  open_made(noise(100'000), {.rate = kRate, .channels = 1});
  rig->engine.finish_loop(rig->engine.play(sound, {.loop_region = LoopRegion{30'000, 70'000}}), 109'999);
  expect_rest(spliced(whole, {{0, 70'000}, {30'000, 100'000}}));
}

TEST_P(HeldFile, ASeamAtAnyPitchIsTheSameAsAudioLaidEndToEnd) {
  const Samples source = noise(26'000, 1, 0.3F);
  for (const Frame length : {1, 2, 7, 2049}) {
    for (const float pitch : {0.71F, 1.0F, 3.3F}) {
      open_made(source, {.rate = kRate, .channels = 1, .loop = LoopRegion{20'479, 20'479 + length}});
      const int passes = static_cast<int>(5000 / length);
      Samples unrolled = spliced(source, {{0, 20'479}});
      for (int i = 1; i < passes; ++i) unrolled.insert(unrolled.end(), &source[20'479], &source[20'479 + length]);
      unrolled.insert(unrolled.end(), source.begin() + 20'479, source.end());
      Rig plain({.channels = 1});
      plain.play(unrolled, {.pitch = pitch, .from = 400ms});
      rig->engine.play(sound, {.pitch = pitch, .loop_count = passes, .from = 400ms});
      EXPECT_THAT(rig->run(400ms), Follows(plain.run(400ms), 1e-6)) << length << " frames at " << pitch;
    }
  }
}

TEST_P(HeldFile, MarkersAreNotifiedOnEveryPass) {
  open_made(noise(60'000), {.rate = kRate,
                            .channels = 1,
                            .loop = LoopRegion{20'000, 40'000},
                            .markers = {{0, "in"}, {30'000, "beat"}, {50'000, "out"}}});
  rig->engine.play(sound, {.loop_count = 2});
  rig->run(2s);
  std::vector<std::string> passed;
  for (const Notification& n : rig->notifications()) {
    if (n.kind == Notification::Kind::kMarker) passed.push_back(fmt::format("{} {}", n.text, n.frame));
  }
  EXPECT_THAT(passed, ElementsAre("in 0", "beat 30000", "beat 50000", "out 70000"));
}

TEST_P(HeldFile, PositionFollowsASeekAtOnce) {
  open_made(constant(0.5F, 13, 8000), {.rate = 8000, .channels = 1});
  const Voice voice = rig->engine.play(sound);
  rig->engine.seek(voice, 10s);
  rig->run(2s);
  EXPECT_NEAR(rig->engine.position(voice).count(), 12, 0.035);
  rig->engine.seek(voice, 0s);
  EXPECT_EQ(rig->engine.position(voice), 0s);
}

TEST_P(HeldFile, EachOfOneToEightChannelsHasItsOwnSpeaker) {
  for (int channels = 1; channels <= kMaxChannels; ++channels) {
    open_made(noise(20'000 * channels), {.rate = kRate, .channels = channels});
    expect_plays(whole);
  }
}

TEST_P(HeldFile, SurroundVorbisHasEachToneOnItsOwnSpeaker) {
  constexpr std::array kHz{300, 500, 700, 60, 1100, 1300};
  open_case("surround51.ogg");
  rig->engine.play(sound);
  const Samples out = rig->run_frames(info.frames);
  for (int c = 0; c < 6; ++c) EXPECT_GT(fit_sine(channel(out, c, 6), kHz[c], info.rate).sinad_db, 15) << c;
}

TEST_P(HeldFile, SurroundFoldsToStereoWithTheStandardGains) {
  constexpr float kHalf = kCentre;
  // For 3 to 8 channels, the left speaker's share of each. LFE is left out.
  const std::vector<Samples> shares{{1, 0, kHalf},
                                    {1, 0, kHalf, 0},
                                    {1, 0, kHalf, kHalf, 0},
                                    {1, 0, kHalf, 0, kHalf, 0},
                                    {1, 0, kHalf, 0, 0.5F, kHalf, 0},
                                    {1, 0, kHalf, 0, kHalf, 0, kHalf, 0}};
  for (const Samples& left : shares) {
    const int channels = static_cast<int>(left.size());
    std::vector<Samples> tones(channels);
    for (int c = 0; c < channels; ++c) tones[c] = sine(100 * (c + 1), 0.4, kRate, 0.1);
    open_made(interleave(tones), {.rate = kRate, .channels = channels}, 2);
    rig->engine.play(sound);
    const Samples out = rig->left(400ms);
    for (int c = 0; c < channels; ++c) {
      EXPECT_NEAR(fit_sine(out, 100 * (c + 1)).amplitude, 0.1 * left[c], 1e-4) << c << " of " << channels;
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Holds, HeldFile, testing::ValuesIn(kHolds), [](const auto& test) {
  return test.param == Hold::kDecoded ? "Decoded" : test.param == Hold::kCompressed ? "Compressed" : "Streamed";
});

}  // namespace
}  // namespace sori::test

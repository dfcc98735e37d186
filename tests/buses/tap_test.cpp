// Taps and recorders.

#include <filesystem>
#include <future>

#include "buses/test_effects.hpp"
#include "sori/decoder.hpp"
#include "support/temp_dir.hpp"

namespace sori::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

Samples samples_of_file(const std::string& path) {
  const auto decoder = open_decoder(path).value();
  Samples samples(decoder->info().frames * decoder->info().channels);
  EXPECT_EQ(decoder->read(samples).value() * decoder->info().channels, samples.size());
  return samples;
}

TEST(Tap, GivesTheFinalMixBitForBitWithItsFrames) {
  for (const Output output : {Output::kOffline, Output::kManual}) {
    Rig rig({.output = output, .channels = 6});
    Samples tapped;
    MixTap tap = rig.engine.tap([&](const TapBlock& block) {
      EXPECT_EQ(block.channels, 6);
      EXPECT_EQ(block.frame * 6, std::ssize(tapped));
      tapped.insert(tapped.end(), block.samples.begin(), block.samples.end());
    });
    rig.play(noise(9000), {.volume = 10, .at = 1000});
    const Samples out = rig.run_frames(100 * kEffectFrames);
    tap.stop();
    rig.run(10ms);
    EXPECT_EQ(tapped, out);
  }
}

TEST(Tap, TellsWhenEachFrameIsHeard) {
  MonoRig rig(Output::kManual);
  std::vector<HostTime> times;
  const HostTime before = std::chrono::steady_clock::now();
  MixTap tap = rig.engine.tap([&](const TapBlock& block) { times.push_back(block.time); });
  rig.run(100ms);
  tap.stop();
  ASSERT_FALSE(times.empty());
  EXPECT_GE(times.front(), before - 101ms);
  EXPECT_LE(times.back(), std::chrono::steady_clock::now() + 5ms);
}

TEST(Tap, ThatFallsBehindLeavesAGapAndSaysSo) {
  MonoRig rig(Output::kManual);
  std::promise<void> go_on;
  const auto allowed = go_on.get_future();
  std::atomic<Frame> frames = 0;
  MixTap tap = rig.engine.tap([&](const TapBlock& block) {
    allowed.wait();
    frames += std::ssize(block.samples);
  });
  rig.hum();
  rig.run(3s);
  go_on.set_value();
  tap.stop();
  EXPECT_NEAR(static_cast<double>(frames), 2 * kRate, 1000);
  rig.engine.stats();
  // The engine's own thread may be the one that logs it.
  for (int i = 0; i < 2000 && rig.log().empty(); ++i) std::this_thread::sleep_for(5ms);
  EXPECT_THAT(rig.log(), ElementsAre(AllOf(HasSubstr("tap of bus \"master\""), HasSubstr("missed"))));
}

TEST(Recorder, WritesExactlyWhatWasRenderedInEveryLayout) {
  const TempDir folder;
  for (int channels = 1; channels <= kMaxChannels; ++channels) {
    Rig rig({.output = channels % 2 == 0 ? Output::kManual : Output::kOffline, .channels = channels});
    AudioRecorder recorder = rig.engine.record_audio(folder / "mix.wav").value();
    rig.engine.play(rig.load(noise(9000 * channels), {.channels = channels}), {.volume = 5, .at = 700});
    const Samples out = rig.run_frames(20'001);
    const RecordedAudio recorded = recorder.stop().value();
    EXPECT_EQ(recorded.first_frame, 0);
    EXPECT_EQ(recorded.frames, 20'001);
    EXPECT_EQ(recorded.lost_frames, 0);
    EXPECT_EQ(samples_of_file(folder / "mix.wav"), out);
    EXPECT_EQ(recorder.stop()->frames, 20'001);
  }
}

TEST(Recorder, CanTakeOneBusFromPartWayThrough) {
  const TempDir folder;
  MonoRig rig;
  const Samples input = noise(kRate, 1, 0.25F);
  rig.play(input);
  rig.play(sine(100, 1), {.bus = rig.engine.bus("music")});
  rig.run(101ms);
  AudioRecorder recorder = rig.engine.record_audio(folder / "stem.flac", rig.sfx).value();
  rig.run(500ms);
  const RecordedAudio recorded = recorder.stop().value();
  EXPECT_EQ(recorded.first_frame + recorded.frames, rig.engine.frame());
  // A bus that is first listened to while it plays takes the shortest ramp to come in.
  const Samples stem = samples_of_file(folder / "stem.flac");
  EXPECT_THAT(std::span(stem).subspan(240),
              Follows(std::span(input).subspan(recorded.first_frame + 240, recorded.frames - 240), 1e-4));
}

TEST(Recorder, FinishesItsFileWhenItOrItsEngineGoes) {
  const TempDir folder;
  AudioRecorder survivor;
  {
    MonoRig rig;
    survivor = rig.engine.record_audio(folder / "survivor.wav").value();
    const AudioRecorder dropped = rig.engine.record_audio(folder / "dropped.wav").value();
    rig.hum();
    rig.run(100ms);
  }
  EXPECT_EQ(samples_of_file(folder / "dropped.wav"), constant(0.5F, 0.1));
  EXPECT_EQ(samples_of_file(folder / "survivor.wav"), constant(0.5F, 0.1));
  EXPECT_EQ(survivor.stop()->frames, 4800);
}

TEST(Recorder, KeepsTimeAndCountsWhatItMissed) {
  const TempDir folder;
  Rig rig({.output = Output::kManual, .rate = 8000, .channels = 1});
  AudioRecorder recorder = rig.engine.record_audio(folder / "mix.wav").value();
  rig.engine.play(rig.load(constant(0.5F, 1, 8000), {.rate = 8000}), {.loop = true});
  // Nothing counts as rendered until the call returns, so the worker cannot keep up with it.
  rig.run(12s);
  const RecordedAudio recorded = recorder.stop().value();
  const Samples written = samples_of_file(folder / "mix.wav");
  EXPECT_EQ(std::ssize(written), 96'000);
  EXPECT_NEAR(static_cast<double>(recorded.lost_frames), 16'000, 1000);
  EXPECT_EQ(std::ranges::count(written, 0.0F), recorded.lost_frames);
}

TEST(Recorder, NamesAFileThatItCannotWrite) {
  const TempDir folder;
  MonoRig rig;
  EXPECT_THAT(rig.engine.record_audio(folder / "none/mix.wav").error().message, HasSubstr("none/mix.wav"));
  EXPECT_THAT(rig.engine.record_audio(folder / "mix.mp3").error().message, HasSubstr("extension"));
  EXPECT_FALSE(rig.engine.record_audio(folder / "mix.wav", Bus{}));
  EXPECT_FALSE(std::filesystem::exists(folder / "mix.wav"));

#ifndef _WIN32  // There a folder cannot be removed from under an open file.
  std::filesystem::create_directory(folder / "brief");
  AudioRecorder recorder = rig.engine.record_audio(folder / "brief/mix.wav").value();
  rig.run(100ms);
  std::filesystem::remove_all(folder / "brief");
  EXPECT_THAT(recorder.stop().error().message, HasSubstr("brief/mix.wav"));
  rig.engine.stats();
  EXPECT_THAT(rig.log(), ElementsAre(HasSubstr("brief/mix.wav")));
#endif
}

}  // namespace
}  // namespace sori::test

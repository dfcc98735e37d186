// Effects, meters, taps and recorders on a device that has latency and can change its speakers.

#include <gmock/gmock.h>

#include "device_rig.hpp"
#include "sori/builtin_effects.hpp"

namespace sori::test {
namespace {

using namespace std::chrono_literals;

TEST(MetersOnADevice, ShowWhatIsHeardAndATapTellsWhenThatIs) {
  DeviceRig rig({{.id = "wireless", .delay = 200ms}});
  Meter meter = rig.engine->meter(rig.engine->bus("master"));
  std::vector<std::pair<HostTime, float>> tapped;
  MixTap tap = rig.engine->tap([&](const TapBlock& block) { tapped.emplace_back(block.time, block.samples[0]); });
  rig.play_ruler();
  rig.run(1s);
  const Seconds shown = DeviceRig::kRulerLength * (meter.waveform(1, 0).back() / 0.5);
  EXPECT_NEAR(shown.count(), rig.truth().value().count(), 0.002);

  tap.stop();
  rig.run(500ms);
  const auto& [time, sample] = tapped.back();
  const double frames_apart = (rig.backend->heard_at(time)[0] - sample) / 0.5 * DeviceRig::kRulerLength.count() * kRate;
  EXPECT_NEAR(frames_apart, 0, 0.002 * kRate);
}

TEST(MetersOnADevice, AndEffectsAndRecordingsGoOnWithOtherSpeakers) {
  const TempDir folder;
  DeviceRig rig({{"stereo"}, {"surround", 48'000, 8}});
  const Bus sfx = rig.engine->bus("sfx");
  rig.engine->add_effect(sfx, LowPass{.frequency = 200}).value();
  Meter meter = rig.engine->meter(sfx);
  LoudnessMeter loudness = rig.engine->loudness_meter(sfx);
  AudioRecorder recorder = rig.engine->record_audio(folder / "mix.wav").value();
  rig.play_tone();
  rig.run(1s);
  EXPECT_EQ(meter.levels().channels, 2);
  const double lufs = loudness.read().momentary_lufs;

  ASSERT_TRUE(rig.engine->devices().choose("surround"));
  rig.run(1s);
  const Levels levels = meter.levels();
  EXPECT_EQ(levels.channels, 8);
  EXPECT_NEAR(levels.channel_rms[1], 0.25, 0.002);
  EXPECT_NEAR(loudness.read().momentary_lufs, lufs, 0.01);
  EXPECT_EQ(recorder.stop().value().lost_frames, 0);

  const auto file = open_decoder(folder / "mix.wav").value();
  Samples recorded(2 * file->info().frames);
  file->read(recorded).value();
  EXPECT_NEAR(fit_sine(channel(std::span(recorded).last(kRate), 1), 200).amplitude, 0.5 / std::sqrt(2), 0.002);
  EXPECT_THAT(rig.warnings, testing::IsEmpty());
}

}  // namespace
}  // namespace sori::test

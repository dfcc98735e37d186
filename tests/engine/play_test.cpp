#include <cmath>

#include "support/rig.hpp"
#include "support/temp_dir.hpp"

namespace sori::test {
namespace {

using testing::Each;
using testing::FloatNear;

TEST(Play, StereoAtTheEngineRateComesOutBitForBit) {
  Rig rig;
  Samples clip = noise(2 * 1000, 1, 1);
  rig.engine.play(rig.load(clip, {.channels = 2}));
  clip.resize(2 * 1500);
  EXPECT_EQ(rig.run_frames(1500), clip);
}

TEST(Play, SixteenBitSamplesAreExactAndTakeTwoBytes) {
  Rig rig;
  std::vector<std::int16_t> clip(2 * 50'000);
  Samples expected;
  for (std::size_t i = 0; i < clip.size(); ++i) {
    clip[i] = static_cast<std::int16_t>(i * 7919);
    expected.push_back(static_cast<float>(clip[i]) / 32768);
  }
  rig.engine.play(*rig.engine.load_pcm(clip, {.channels = 2}));
  EXPECT_EQ(rig.run_frames(50'000), expected);
  EXPECT_EQ(rig.engine.stats().clip_bytes, 2 * clip.size());
}

TEST(Play, MonoIsPannedAtConstantPowerFromTheFirstFrame) {
  for (const float pan : {-1.0F, -0.4F, 0.0F, 0.7F, 1.0F}) {
    Rig rig;
    rig.play(constant(1, 1), {.volume = 0.5F, .pan = pan});
    const Samples out = rig.run_frames(1);
    EXPECT_NEAR(std::hypot(out[0], out[1]), 0.5, 1e-6);
    EXPECT_NEAR(std::atan2(out[1], out[0]), (pan + 1) * M_PI / 4, 1e-6);
  }
}

TEST(Play, PanOnStereoIsABalance) {
  Rig rig;
  rig.engine.play(rig.load(constant(0.5F, 1), {.channels = 2}), {.pan = -1});
  EXPECT_EQ(rig.run_frames(1), (Samples{0.5F, 0}));
}

TEST(Play, PitchChangesFrequencyAndLength) {
  Rig rig;
  rig.play(sine(400, 1), {.pitch = 2, .pan = -1});
  const Samples out = rig.left(600ms);
  EXPECT_GT(fit_sine(std::span(out).subspan(100, 20'000), 800).sinad_db, 85);
  EXPECT_EQ(rig.notifications().at(0).frame, 24'000);
}

TEST(Play, AnOffsetStartsThereAndRampsIn) {
  Rig rig;
  const Samples clip = sine(100, 1);
  rig.play(clip, {.pan = -1, .from = 252.5ms});
  const Samples out = rig.left(100ms);
  EXPECT_NEAR(out[0], 0, 1e-6);
  EXPECT_THAT(out, HasNoClick());
  EXPECT_EQ(max_difference(std::span(out).subspan(240), std::span(clip).subspan(12'120 + 240, 4800 - 240)), 0);
}

TEST(Play, ANegativeOffsetIsASilentLeadIn) {
  Rig rig;
  const Voice voice = rig.play(constant(0.5F, 1), {.pan = -1, .from = -100ms});
  EXPECT_EQ(rig.engine.position(voice), -100ms);
  EXPECT_THAT(rig.left(100ms), IsSilent());
  EXPECT_THAT(rig.left(100ms), Each(0.5F));
}

TEST(Play, AFadeInIsAStraightLineThatLandsExactly) {
  Rig rig;
  rig.play(constant(1, 2), {.pan = -1, .fade = 1s});
  const Samples out = rig.left(1100ms);
  for (const int frame : {0, 1, 127, 128, 12'345, 47'999}) EXPECT_NEAR(out[frame], frame / 48'000.0, 1e-6);
  EXPECT_EQ(out[48'000], 1);
}

TEST(Play, AFadeLongerThanItsSoundDoesNotLeakIntoTheNext) {
  Rig rig({.max_heard = 1, .max_voices = 1});
  rig.play(constant(1, 0.01), {.fade = 10s});
  rig.run(50ms);
  rig.play(constant(0.5F, 1), {.pan = -1});
  rig.run(10ms);
  EXPECT_THAT(rig.left(100ms), Each(0.5F));
}

TEST(Play, LoopsWithoutASeam) {
  Rig rig;
  const Samples clip{0.5F, 0.25F, -0.25F, 0.125F, -0.5F};
  rig.play(clip, {.pan = -1, .loop = true});
  const Samples out = rig.left(100ms);
  for (std::size_t i = 0; i < out.size(); ++i) ASSERT_EQ(out[i], clip[i % clip.size()]) << i;
}

TEST(Play, AChangeMadeBeforeTheFirstFrameNeedsNoRamp) {
  Rig rig;
  rig.engine.set_volume(rig.engine.bus("sfx"), 0.5F);
  const Voice voice = rig.play(constant(1, 1));
  rig.engine.set_volume(voice, 0.5F);
  rig.engine.set_pan(voice, -1);
  rig.engine.stop(rig.play(constant(0.9F, 1)));
  EXPECT_THAT(rig.left(10ms), Each(0.25F));
}

TEST(Play, TakesItsDefaultsFromTheSound) {
  Rig rig;
  const Bus ui = rig.engine.bus("ui");
  rig.load(constant(1, 0.01), {}, {.id = "tick", .settings = {.volume = 0.5F, .pan = -1, .loop = true, .bus = ui}});
  rig.engine.set_volume(ui, 0.5F);
  rig.engine.play("tick", {.volume = 0.5F});
  EXPECT_THAT(rig.left(100ms), Each(0.125F));
}

TEST(Play, NotifiesOnceTheLastFrameHasBeenDelivered) {
  Rig rig;
  const Sound sound = rig.load(Samples(1000, 0.5F));
  const Voice voice = rig.engine.play(sound);
  rig.run_frames(999);
  EXPECT_EQ(rig.engine.state(voice), VoiceState::kPlaying);
  EXPECT_FALSE(rig.engine.poll());
  rig.run_frames(1);
  EXPECT_EQ(rig.engine.state(voice), VoiceState::kStopped);
  const Notification done = rig.engine.poll().value();
  EXPECT_EQ(done.kind, Notification::Kind::kFinished);
  EXPECT_EQ(done.voice, voice);
  EXPECT_EQ(done.sound, sound);
  EXPECT_EQ(done.frame, 1000);
  EXPECT_EQ(done.reason, EndReason::kCompleted);
}

const std::string kRamp = SORI_SOURCE_DIR "/tests/data/smpl_100_199.wav";

TEST(Load, TheSameFileSharesMemoryAndIsCounted) {
  Rig rig;
  const Sound first = *rig.engine.load(kRamp);
  const std::size_t bytes = rig.engine.stats().clip_bytes;
  EXPECT_EQ(*rig.engine.load(SORI_SOURCE_DIR "/tests/engine/../data/smpl_100_199.wav"), first);
  EXPECT_EQ(rig.engine.stats().clip_bytes, bytes);

  rig.engine.unload(first);
  EXPECT_TRUE(rig.engine.play(first));
  rig.engine.unload(first);
  EXPECT_FALSE(rig.engine.play(first));
  rig.run(20ms);
  EXPECT_EQ(rig.engine.stats().clip_bytes, 0);
}

TEST(Load, TheLastUnloadFadesOutAndFreesEveryVoice) {
  Rig rig({.max_voices = 4});
  const Sound sound = rig.load(constant(0.2F, 1));
  for (int i = 0; i < 4; ++i) rig.engine.play(sound, {.loop = true, .priority = 9});
  rig.engine.play(sound, {.at = 1'000'000});
  Samples out = rig.left(20ms);
  rig.engine.unload(sound);
  const Voice next = rig.play(sine(200, 1));
  std::ranges::copy(rig.left(50ms), std::back_inserter(out));
  EXPECT_THAT(out, HasNoClick());
  EXPECT_EQ(rig.engine.state(next), VoiceState::kPlaying);
  EXPECT_EQ(rig.engine.stats().voices, 1);
  EXPECT_EQ(rig.engine.stats().clip_bytes, 48'000 * sizeof(float));
}

TEST(Load, APathPlaysInOneLineWhateverItsScript) {
  const TempDir folder;
  const std::string path = folder / "この子 블랙 Motörhead.wav";
  std::filesystem::copy_file(kRamp, std::u8string(path.begin(), path.end()));
  Rig rig;
  EXPECT_TRUE(rig.engine.play(path));
  EXPECT_GT(peak(rig.run(30ms)), 0.01);
}

TEST(Load, AMissingFileIsNamedAndOtherSoundsGoOn) {
  Rig rig;
  rig.play(constant(1, 1));
  EXPECT_THAT(rig.engine.load("nowhere/coin.wav").error().message, testing::HasSubstr("nowhere/coin.wav"));
  EXPECT_FALSE(rig.engine.play("explosion"));
  EXPECT_THAT(rig.log(), testing::ElementsAre(testing::HasSubstr("\"explosion\"")));
  EXPECT_THAT(rig.left(10ms), Each(FloatNear(kCentre, 1e-6F)));
}

}  // namespace
}  // namespace sori::test

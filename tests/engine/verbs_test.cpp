#include <cmath>

#include "support/rig.hpp"
#include "support/timeline_files.hpp"

namespace sori::test {
namespace {

using testing::Each;

enum class Level { kVoice, kSound, kTag, kBus, kMaster };

// One looping sound on the left, and a target for it at each level.
class Verbs : public testing::TestWithParam<Level> {
 protected:
  void start(const Samples& clip) {
    sound = rig.load(clip, {}, {.settings = {.pan = -1, .loop = true}});
    audio.add_to_tag(audio.tag("all"), sound);
    voice = audio.play(sound);
    const std::array<Target, 5> targets{voice, sound, audio.tag("all"), audio.bus("sfx"), audio.bus("master")};
    target = targets.at(static_cast<std::size_t>(GetParam()));
  }

  Rig rig;
  Engine& audio = rig.engine;
  Sound sound;
  Voice voice;
  Target target;
};

INSTANTIATE_TEST_SUITE_P(AtEachLevel, Verbs,
                         testing::Values(Level::kVoice, Level::kSound, Level::kTag, Level::kBus, Level::kMaster));

TEST_P(Verbs, StopRampsFromItsExactFrame) {
  start(constant(0.5F, 1));
  audio.stop(target, 0s, 1000);
  const Samples out = rig.left(50ms);
  EXPECT_THAT(std::span(out).first(1000), Each(0.5F));
  EXPECT_NEAR(out[1120], 0.25, 1e-5);
  EXPECT_THAT(std::span(out).subspan(1240), IsSilent());
  EXPECT_EQ(rig.notifications().at(0).reason, EndReason::kStopped);
}

TEST_P(Verbs, StopWithAFadePlaysUntilItEnds) {
  start(constant(0.5F, 1));
  audio.stop(target, 100ms, 1000);
  EXPECT_NEAR(rig.left(100ms)[3400], 0.25, 1e-5);
  EXPECT_EQ(audio.state(voice), VoiceState::kPlaying);
  EXPECT_THAT(rig.left(50ms), EndsInSilence());
  EXPECT_EQ(rig.notifications().at(0).frame, 5800);
}

TEST_P(Verbs, APauseDoesNotWaitForASlowerOne) {
  start(constant(0.5F, 5));
  audio.pause(voice, 2s, 1000);
  audio.pause(target, 0s, 4800);
  const Samples out = rig.left(200ms);
  EXPECT_THAT(out, HasNoClick());
  EXPECT_THAT(std::span(out).subspan(4800 + 240), IsSilent());
  EXPECT_NEAR(audio.position(voice).count(), 0.105, 1e-9);
}

TEST_P(Verbs, PauseHoldsThePlace) {
  start(sine(100, 5));
  audio.pause(target, 0s, audio.to_frames(700ms));
  Samples out = rig.left(1700ms);
  EXPECT_THAT(out, EndsInSilence());
  EXPECT_EQ(audio.state(voice), VoiceState::kPaused);
  audio.resume(target);
  EXPECT_EQ(audio.state(voice), VoiceState::kPlaying);
  EXPECT_NEAR(audio.position(voice).count(), 0.705, 1e-9);
  std::ranges::copy(rig.left(100ms), std::back_inserter(out));
  EXPECT_THAT(out, HasNoClick());
  EXPECT_NEAR(audio.position(voice).count(), 0.8, 0.005);
}

TEST_P(Verbs, MuteKeepsPlayingSilently) {
  const Samples clip = sine(110, 2);
  start(clip);
  audio.mute(target, 0s, 1000);
  audio.unmute(target, 0s, 30'000);
  const Samples out = rig.left(1s);
  EXPECT_THAT(out, HasNoClick());
  EXPECT_THAT(std::span(out).subspan(1240, 28'760), IsSilent());
  EXPECT_EQ(max_difference(std::span(out).subspan(30'240), std::span(clip).subspan(30'240, 17'760)), 0);
}

TEST_P(Verbs, SeekCrossfadesToTheExactFrame) {
  const Samples clip = sine(110, 13);
  start(clip);
  audio.seek(target, 10s, 0s, 4801);
  const Samples out = rig.left(2100ms);
  EXPECT_THAT(out, HasNoClick());
  EXPECT_EQ(max_difference(std::span(out).subspan(5041, 9000), std::span(clip).subspan(480'240, 9000)), 0);
  EXPECT_NEAR(audio.position(voice).count(), 12, 1e-4);
  audio.seek(target, 3s);
  EXPECT_EQ(audio.position(voice), 3s);
}

TEST_P(Verbs, VolumeFadesAndMultipliesWhatWasLastSet) {
  start(constant(1, 1));
  audio.set_volume(target, 0.5F, 100ms, 100);
  audio.multiply_volume(target, 0.5F, 0s, 2500);
  const Samples out = rig.left(200ms);
  EXPECT_EQ(out[100], 1);
  EXPECT_NEAR(out[2500], 0.75, 1e-5);
  EXPECT_EQ(out[2740], 0.25F);
  EXPECT_THAT(out, HasNoClick());
  EXPECT_EQ(audio.volume(target), 0.25F);
}

TEST_P(Verbs, PitchGlidesSmoothly) {
  start(sine(1000, 4));
  audio.set_pitch(target, 2, 1s, 0);
  const Samples out = rig.left(1s);
  Samples chirp(out.size());
  for (std::size_t i = 0; i < chirp.size(); ++i) {
    const double t = static_cast<double>(i) / kRate;
    chirp[i] = static_cast<float>(0.5 * std::sin(2 * M_PI * 1000 * (t + t * t / 2)));
  }
  EXPECT_LT(max_difference(std::span(out).subspan(20), std::span(chirp).subspan(20)), 2e-4);
  EXPECT_NEAR(audio.position(voice).count(), 1.5, 1e-4);
}

TEST_P(Verbs, PanMovesAtConstantPower) {
  start(constant(1, 1));
  audio.set_pan(target, 1, 100ms, 0);
  const Samples out = rig.run(110ms);
  for (std::size_t i = 0; i < out.size(); i += 2) ASSERT_NEAR(std::hypot(out[i], out[i + 1]), 1, 1e-3);
  EXPECT_EQ(out[out.size() - 2], 0);
}

TEST_P(Verbs, GettersReflectCallsAtOnce) {
  start(constant(1, 1));
  EXPECT_EQ(audio.state(voice), VoiceState::kPlaying);
  rig.run(10ms);
  audio.set_volume(target, 0.25F, 10s);
  EXPECT_EQ(audio.effective_volume(voice), 0.25F);
  audio.mute(target);
  EXPECT_TRUE(audio.is_muted(target));
  EXPECT_EQ(audio.volume(target), 0.25F);
  EXPECT_EQ(audio.effective_volume(voice), 0);
  audio.pause(target);
  EXPECT_EQ(audio.state(voice), VoiceState::kPaused);
  audio.stop(target);
  for (int frame = 0; frame < 600; ++frame, rig.run_frames(1)) ASSERT_EQ(audio.state(voice), VoiceState::kStopped);
}

using GroupVerbs = Verbs;
INSTANTIATE_TEST_SUITE_P(AtEachLevel, GroupVerbs,
                         testing::Values(Level::kSound, Level::kTag, Level::kBus, Level::kMaster));

TEST_P(GroupVerbs, OnlyPauseMuteAndVolumeHoldForFutureVoices) {
  start(constant(1, 1));
  audio.stop(target);
  audio.seek(target, 500ms);
  audio.set_volume(target, 0.5F);
  audio.pause(target);
  const Voice later = audio.play(sound);
  EXPECT_THAT(rig.left(100ms), IsSilent());
  EXPECT_EQ(audio.state(later), VoiceState::kPaused);
  EXPECT_EQ(audio.position(later), 0s);
  audio.resume(target, 0s, 9600);
  rig.run(100ms);
  EXPECT_THAT(rig.left(10ms), Each(0.5F));
  audio.stop(target);
  audio.mute(target);
  rig.run(20ms);
  audio.play(sound);
  EXPECT_THAT(rig.left(50ms), IsSilent());
}

TEST(Pause, LevelsStayApart) {
  Rig rig;
  const Bus sfx = rig.engine.bus("sfx");
  const Voice own = rig.play(constant(0.5F, 1), {.pan = -1});
  const Voice other = rig.play(constant(0.25F, 1), {.pan = -1});
  rig.play(constant(0.125F, 1), {.pan = -1, .bus = rig.engine.bus("ui")});
  rig.engine.pause(own);
  rig.engine.pause(sfx);
  rig.engine.resume(other);
  EXPECT_THAT(rig.left(20ms), Each(0.125F));
  rig.engine.resume(sfx);
  EXPECT_EQ(rig.left(20ms).back(), 0.375F);
  EXPECT_EQ(rig.engine.state(own), VoiceState::kPaused);
}

TEST(Seek, ScrubbingFasterThanTheFadeDoesNotClick) {
  for (const Seconds fade : {Seconds(0), Seconds(0.5)}) {
    Rig rig;
    const Voice voice = rig.play(sine(100, 2, kRate, 0.9), {.pan = -1});
    for (int i = 0; i < 200; ++i) rig.engine.seek(voice, Seconds(i * 37 % 100 * 0.0131), fade, 500 + 31 * i);
    const Samples out = rig.left(700ms);
    EXPECT_THAT(out, HasNoClick());
    EXPECT_NEAR(peak(std::span(out).last(1000)), 0.9, 0.01);
  }
}

TEST(Seek, WithAPauseOnTheSameFrameRestsExactlyThere) {
  for (const bool pause_first : {false, true}) {
    Rig rig;
    const Voice voice = rig.play(sine(110, 1), {.pan = -1});
    if (pause_first) rig.engine.pause(voice, 0s, 1000);
    rig.engine.seek(voice, 500ms, 0s, 1000);
    rig.engine.pause(voice, 0s, 1000);
    rig.engine.resume(voice, 0s, 4800);
    const Samples out = rig.left(200ms);
    EXPECT_THAT(out, HasNoClick());
    EXPECT_NEAR(rig.engine.position(voice).count(), 0.6, 1e-9);
    EXPECT_GT(rms(std::span(out).last(1000)), 0.3);
  }
}

TEST(Seek, PastTheEndFadesOutAndFinishes) {
  Rig rig;
  const Voice voice = rig.play(constant(0.5F, 1));
  rig.engine.seek(voice, 5s, 0s, 1000);
  EXPECT_THAT(rig.left(50ms), testing::AllOf(HasNoClick(), EndsInSilence()));
  EXPECT_EQ(rig.engine.state(voice), VoiceState::kStopped);
}

TEST(Tags, PlayEmptyAndUnloadTogether) {
  Rig rig;
  const Tag tag = rig.engine.tag("chord");
  const Sound a = rig.load(constant(0.5F, 1));
  const Sound b = rig.load(constant(0.25F, 1));
  for (const Sound sound : {a, b}) rig.engine.add_to_tag(tag, sound);
  rig.engine.set_volume(tag, 0.5F);
  EXPECT_EQ(rig.engine.play(tag, {.pan = -1}).size(), 2);
  Samples out = rig.left(20ms);
  EXPECT_THAT(out, Each(0.375F));

  rig.engine.clear(tag);
  std::ranges::copy(rig.left(20ms), std::back_inserter(out));
  EXPECT_THAT(out, HasNoClick());
  EXPECT_EQ(out.back(), 0.75F);
  EXPECT_THAT(rig.engine.sounds(tag), testing::IsEmpty());

  rig.engine.add_to_tag(tag, a);
  rig.engine.unload(tag);
  EXPECT_EQ(rig.left(20ms).back(), 0.25F);
  EXPECT_EQ(rig.engine.load_state(a), LoadState::kUnloaded);
}

TEST(Buses, GainsMultiplyDownTheTree) {
  Rig rig;
  const Bus weapons = *rig.engine.add_bus("weapons", rig.engine.bus("sfx"));
  for (const char* name : {"weapons", "sfx", "master"}) rig.engine.set_volume(rig.engine.bus(name), 0.5F);
  rig.engine.mute(rig.engine.bus("music"));
  rig.play(constant(1, 1), {.pan = -1, .bus = weapons});
  EXPECT_THAT(rig.left(10ms), Each(0.125F));
  EXPECT_FALSE(rig.engine.add_bus("weapons", rig.engine.bus("ui")));
  EXPECT_FALSE(rig.engine.bus("sxf"));
  EXPECT_THAT(rig.log(), testing::ElementsAre(testing::HasSubstr("sxf")));
}

TEST(BadCalls, AreRefusedAndLoggedWhileSoundGoesOn) {
  Rig rig;
  const Sound sound = rig.load(constant(0.5F, 1));
  const Voice voice = rig.engine.play(sound, {.pan = -1});
  std::size_t calls = 0;
  for (const float bad : {NAN, INFINITY, -INFINITY}) {
    for (const PlayOptions& options : {PlayOptions{.volume = bad}, PlayOptions{.pitch = bad}, PlayOptions{.pan = bad},
                                       PlayOptions{.from = Seconds(bad)}, PlayOptions{.fade = Seconds(bad)}}) {
      EXPECT_FALSE(rig.engine.play(sound, options));
    }
    rig.engine.set_volume(voice, bad);
    rig.engine.multiply_volume(voice, bad);
    rig.engine.set_pitch(voice, bad);
    rig.engine.set_pan(voice, bad);
    rig.engine.seek(voice, Seconds(bad));
    rig.engine.set_volume(voice, 0, Seconds(bad));
    calls += 11;
  }
  EXPECT_THAT(rig.log(), testing::AllOf(testing::SizeIs(calls), Each(testing::HasSubstr("finite"))));
  EXPECT_THAT(rig.left(20ms), Each(0.5F));
}

TEST(BadCalls, StaleAndForeignHandlesDoNothing) {
  Rig other;
  const Voice foreign = other.play(constant(1, 1));
  Rig rig({.max_voices = 1});
  const Sound blip = rig.load(constant(1, 0.001));
  std::vector<Voice> stale{Voice{}, foreign, Voice{123'456'789, 7}};
  for (int i = 0; i < 300; ++i, rig.run(10ms)) stale.push_back(rig.engine.play(blip));
  rig.play(constant(0.5F, 1), {.pan = -1});
  for (const Voice voice : stale) {
    rig.engine.stop(voice);
    rig.engine.set_volume(voice, 0);
    EXPECT_EQ(rig.engine.state(voice), VoiceState::kStopped);
  }
  rig.engine.stop(other.engine.bus("master"));
  rig.engine.stop(Bus{});
  EXPECT_EQ(rig.left(50ms).back(), 0.5F);
}

TEST(Slider, IsSilentAtZeroFullAtOneAndInvertible) {
  EXPECT_EQ(slider_to_gain(0), 0);
  EXPECT_EQ(slider_to_gain(1), 1);
  EXPECT_EQ(slider_to_gain(NAN), 0);
  EXPECT_NEAR(gain_to_db(slider_to_gain(0.5F)), -18, 0.1);
  EXPECT_NEAR(gain_to_slider(slider_to_gain(0.3F)), 0.3, 1e-6);
}

TEST(Seek, LetsAVoiceEndWhoseLoopTurnedOutNotToFit) {
  const TimelineFiles files;
  Rig rig;
  const Voice voice = rig.engine.play(rig.engine.declare(files / "tone.wav"), {.loop_region = {{kRate, 2 * kRate}}});
  rig.run(10ms);
  rig.engine.seek(voice, 0.95s);
  EXPECT_THAT(rig.run(100ms), EndsInSilence());
  EXPECT_EQ(rig.engine.state(voice), VoiceState::kStopped);
}

}  // namespace
}  // namespace sori::test

#include <gmock/gmock.h>
#include <rapidcheck.h>

#include <algorithm>
#include <cmath>

#include "device_rig.hpp"

namespace sori::test {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::IsEmpty;

std::vector<Notification> beats_and_bars(Engine& engine) {
  std::vector<Notification> found;
  while (const std::optional<Notification> next = engine.poll()) {
    if (next->kind == Notification::Kind::kBeat || next->kind == Notification::Kind::kBar) found.push_back(*next);
  }
  return found;
}

/// Offline, the player hears exactly what has been rendered, so frames can be checked to the sample.
class OfflineSong : public testing::Test {
 protected:
  Voice start(const PlayOptions& options = {}, const Tempo& tempo = {}, Frame at = kNow) {
    const Voice voice = engine.play(silence, options);
    clock.follow(voice, TempoMap::make(tempo).value(), at);
    return voice;
  }

  Samples run(Seconds duration) {
    Samples out(2 * engine.to_frames(duration));
    engine.render(out);
    return out;
  }

  /// Each beat as "BEAT@FRAME", and each bar as "bar BAR".
  std::vector<std::string> heard_in(Seconds duration) {
    run(duration);
    std::vector<std::string> words;
    for (const Notification& n : beats_and_bars(engine)) {
      words.push_back(n.kind == Notification::Kind::kBar ? "bar " + std::to_string(n.bar)
                                                         : std::to_string(n.beat) + "@" + std::to_string(n.frame));
    }
    return words;
  }

  Engine engine{{.output = Output::kOffline, .log = [](LogLevel, std::string_view) {}}};
  SongClock& clock = engine.song_clock();
  Sound silence = engine.load_pcm(Samples(10 * 8000), {.rate = 8000}).value();
};

TEST_F(OfflineSong, WithNoSongTimeIsZeroAndTheNextBeatIsNow) {
  run(1s);
  EXPECT_EQ(clock.time(), 0s);
  EXPECT_EQ(clock.beat(), 0);
  EXPECT_EQ(clock.next_beat(), kNow);
  EXPECT_EQ(clock.frame_of_beat(4), kNow);
  EXPECT_THAT(heard_in(1s), IsEmpty());
}

TEST_F(OfflineSong, TellsTimeBeatAndBarThroughTempoAndMetreChanges) {
  const Voice song = start({}, {.first_beat = 100ms, .changes = {{.beat = 2, .bpm = 240, .beats_per_bar = 3}}});
  EXPECT_THAT(heard_in(1900ms),
              ElementsAre("0@4800", "bar 0", "1@28800", "2@52800", "bar 1", "3@64800", "4@76800", "5@88800", "bar 2"));
  EXPECT_EQ(clock.voice(), song);
  EXPECT_NEAR(clock.time().count(), 1.9, 1e-5);
  EXPECT_NEAR(clock.beat(), 5.2, 1e-4);
  EXPECT_NEAR(clock.bar(), 2 + 0.2 / 3, 1e-4);
  EXPECT_EQ(clock.tempo().bpm_at(3), 240);
}

TEST_F(OfflineSong, ANegativeStartIsALeadInWithBeatsToCountIn) {
  start({.from = -1s});
  EXPECT_NEAR(clock.time().count(), -1, 1e-5);
  EXPECT_THAT(heard_in(750ms), ElementsAre("-2@0", "-1@24000"));
  EXPECT_NEAR(clock.time().count(), -0.25, 1e-5);
  EXPECT_THAT(heard_in(500ms), ElementsAre("0@48000", "bar 0"));
}

TEST_F(OfflineSong, TheWaitForAScheduledStartIsALeadInToo) {
  start({.at = 60'000});
  EXPECT_NEAR(clock.time().count(), -1.25, 1e-5);
  EXPECT_EQ(clock.frame_of_beat(2), 108'000);
  EXPECT_THAT(heard_in(1s), ElementsAre("-2@12000", "-1@36000"));
  EXPECT_NEAR(clock.beat(), -0.5, 1e-4);
  EXPECT_THAT(heard_in(500ms), ElementsAre("0@60000", "bar 0"));
  EXPECT_NEAR(clock.time().count(), 0.25, 1e-5);
}

TEST_F(OfflineSong, ASoundOnTheNextBeatStartsOnThatVeryFrame) {
  start({.pitch = 1.25F}, {.bpm = 100});
  run(1s);
  EXPECT_EQ(clock.next_beat(0.5), 57'600);
  EXPECT_EQ(clock.next_bar(), 92'160);
  EXPECT_EQ(clock.next_beat(0), kNow);
  EXPECT_EQ(clock.frame_of(Seconds(NAN)), kNow);
  engine.play(engine.load_pcm(constant(0.5F, 0.1), {}).value(), {.at = clock.next_beat()});
  const Samples left = channel(run(1s), 0);
  EXPECT_EQ(48'000 + (std::ranges::find_if(left, [](float x) { return x != 0; }) - left.begin()), 3 * 23'040);
}

TEST_F(OfflineSong, AChartCanBeScheduledRightAfterPlay) {
  run(37ms);
  start();
  const Frame planned = clock.frame_of_beat(1);
  EXPECT_EQ(heard_in(600ms).back(), "1@" + std::to_string(planned));
}

TEST_F(OfflineSong, BeatsRepeatWithTheLoopAndTheNextOneIsFoundAcrossItsSeam) {
  start({.loop_count = 3, .loop_region = LoopRegion{4000, 10'000}});
  EXPECT_THAT(heard_in(1100ms), ElementsAre("0@0", "bar 0", "1@24000", "2@48000"));
  EXPECT_EQ(clock.next_beat(), 60'000);
  EXPECT_EQ(clock.frame_of(750ms), 72'000);
  EXPECT_EQ(clock.frame_of(250ms), 12'000);
  EXPECT_EQ(clock.next_bar(), 168'000);
  EXPECT_THAT(heard_in(2s), ElementsAre("1@60000", "2@84000", "1@96000", "2@120000", "3@144000"));
}

TEST_F(OfflineSong, ASeekSkipsBeatsAndAPauseHoldsThem) {
  const Voice song = start();
  engine.seek(song, 5250ms, kDeclick, 30'000);
  engine.pause(song, kDeclick, 48'000 - 240);
  EXPECT_THAT(heard_in(2s), ElementsAre("0@0", "bar 0", "1@24000", "11@42000"));
  EXPECT_NEAR(clock.time().count(), 5.625, 0.003);
  EXPECT_EQ(clock.next_beat(), kNow);
  EXPECT_NEAR(static_cast<double>(clock.frame_of_beat(12) - engine.earliest_frame()), 18'000, 128);
  engine.resume(song);
  EXPECT_THAT(heard_in(500ms), ElementsAre(testing::StartsWith("12@"), "bar 3"));
}

TEST_F(OfflineSong, SwitchesToTheNextTrackOnItsFrame) {
  const Voice first = start();
  run(100ms);
  const Frame bar = clock.next_bar();
  const Voice second = start({.at = bar}, {.bpm = 240}, bar);
  EXPECT_THAT(heard_in(1700ms), ElementsAre("0@0", "bar 0", "1@24000", "2@48000", "3@72000"));
  EXPECT_EQ(clock.voice(), first);
  EXPECT_EQ(clock.next_beat(), bar);
  EXPECT_THAT(heard_in(500ms), ElementsAre("0@96000", "bar 0", "1@108000"));
  EXPECT_EQ(clock.voice(), second);
  EXPECT_NEAR(clock.time().count(), 0.3, 1e-5);
}

TEST_F(OfflineSong, StaysAtTheEndOfASongThatHasFinished) {
  start({.from = 9250ms});
  EXPECT_THAT(heard_in(1s), ElementsAre("19@12000"));
  for (int i = 0; i < 20; ++i) {
    engine.play(silence, {.from = 9900ms});
    EXPECT_THAT(heard_in(500ms), IsEmpty());
    EXPECT_NEAR(clock.time().count(), 10, 0.003);
  }
  EXPECT_EQ(clock.next_beat(), kNow);
}

TEST_F(OfflineSong, IsExactAfterHoursOfLooping) {
  Engine slow({.output = Output::kOffline, .rate = 8000, .channels = 1});
  const Sound loop = slow.load_pcm(Samples(7 * 8000), {.rate = 8000}).value();
  slow.song_clock().follow(slow.play(loop, {.volume = 0, .pitch = 1.25F, .loop = true}));
  Samples minute(60 * 8000);
  for (int i = 0; i < 120; ++i) slow.render(minute);
  EXPECT_NEAR(slow.song_clock().time().count(), std::fmod(7200 * 1.25, 7), 1e-9);
}

TEST(SongClock, EachBeatComesOnceAndInOrderHoweverTheSongIsPausedPitchedAndPolled) {
  EXPECT_TRUE(rc::check([] {
    Engine engine({.output = Output::kOffline, .max_voices = 16});
    const Voice song = engine.play(engine.load_pcm(Samples(60'000), {.rate = 1000}).value());
    SongClock& clock = engine.song_clock();
    const TempoMap tempo = TempoMap::make({.bpm = *rc::gen::inRange(6000, 30'000) / 10.0}).value();
    clock.follow(song, tempo);
    std::int64_t count = 0;
    for (int steps = *rc::gen::inRange(1, 30); steps > 0; --steps) {
      Samples out(2 * *rc::gen::inRange(1, 4000));
      engine.render(out);
      const int action = *rc::gen::inRange(0, 6);
      if (action == 0) engine.pause(song);
      if (action == 1 || action == 2) engine.resume(song);
      if (action == 3) engine.set_pitch(song, *rc::gen::element(0.5F, 1.0F, 2.5F), *rc::gen::element(0ms, 100ms));
      if (action == 4) clock.follow(song, tempo);
      if (steps > 1 && *rc::gen::arbitrary<bool>()) continue;
      for (const Notification& beat : beats_and_bars(engine)) {
        if (beat.kind == Notification::Kind::kBeat) RC_ASSERT(beat.beat == count++);
      }
      RC_ASSERT(tempo.time_of_beat(static_cast<double>(count)).count() > clock.time().count() - 0.0001);
      RC_ASSERT(tempo.time_of_beat(static_cast<double>(count - 1)).count() < clock.time().count() + 0.0001);
    }
  }));
}

TEST(SongClock, TellsWhatWasHeardAtAKeyPressEvenIfThatWasBeforeASeek) {
  DeviceRig rig({{.id = "a", .delay = 80ms, .jitter = 5ms, .ppm = 200}});
  SongClock& clock = rig.engine->song_clock();
  const Voice song = rig.play_ruler();
  clock.follow(song);
  rig.run(3s);
  const HostTime key_press = rig.now();
  const Seconds truth = rig.truth().value();
  EXPECT_NEAR((clock.time_at(key_press + 500ms) - truth).count(), 0.5, 1e-3);
  rig.engine->seek(song, 10s);
  rig.run(300ms);
  EXPECT_GT(clock.time(), 10s);
  EXPECT_NEAR(clock.time_at(key_press).count(), truth.count(), 1e-4);
  EXPECT_NEAR(clock.beat_at(key_press), truth.count() * 2, 2e-4);
}

TEST(SongClock, BeatsComeOnceHeardAndCarryTheMomentThatTheyWere) {
  for (const Seconds offset : {0ms, 40ms, -40ms}) {
    DeviceRig rig({{.id = "a", .rate = 44'100, .delay = 150ms, .jitter = 5ms, .ppm = -200}});
    ASSERT_TRUE(rig.engine->devices().adjust_offset(offset));
    rig.run(1s);
    const Voice song = rig.play_ruler({.from = 250ms});
    rig.engine->song_clock().follow(song);
    std::int64_t count = 0;
    for (int frame = 0; frame < 240; ++frame) {
      rig.run(1s / 60.0);
      for (const Notification& beat : beats_and_bars(*rig.engine)) {
        if (beat.kind == Notification::Kind::kBar) continue;
        EXPECT_EQ(beat.beat, ++count);
        EXPECT_EQ(beat.voice, song);
        EXPECT_EQ(beat.position, count * 500ms);
        EXPECT_NEAR(Seconds(rig.now() - beat.time).count(), 0.0084, 0.0085);
        EXPECT_NEAR((rig.truth().value() - offset - Seconds(rig.now() - beat.time)).count(), beat.position.count(),
                    3e-4);
      }
    }
    EXPECT_EQ(count, 8);
  }
}

TEST(SongClock, OnADeviceNoSoundForTheNextBeatIsLate) {
  DeviceRig rig({{.id = "a", .rate = 44'100, .buffer = 50ms, .jitter = 5ms}});
  SongClock& clock = rig.engine->song_clock();
  clock.follow(rig.play_ruler(), TempoMap::make({.bpm = 3000}).value());
  const Sound tick = rig.engine->load_pcm(Samples(10), {}).value();
  for (int i = 0; i < 300; ++i) {
    rig.run(7ms);
    const Frame beat = clock.next_beat();
    EXPECT_GE(beat, rig.engine->earliest_frame());
    EXPECT_LT(beat, rig.engine->earliest_frame() + 960);
    rig.engine->play(tick, {.at = beat});
  }
  EXPECT_EQ(rig.engine->stats().late_commands, 0);
}

TEST(SongClock, ANegativeOffsetDoesNotPullItBackAtAPauseOrADropInPitch) {
  DeviceRig rig({{"a"}});
  ASSERT_TRUE(rig.engine->devices().adjust_offset(-80ms));
  SongClock& clock = rig.engine->song_clock();
  const Voice song = rig.play_ruler();
  clock.follow(song);
  rig.run(500ms);
  rig.engine->pause(song);
  for (int i = 0; i < 800; ++i) {
    if (i == 100) rig.engine->resume(song);
    if (i == 200) rig.engine->set_pitch(song, 0.25F);
    const Seconds before = clock.time();
    rig.run(1ms);
    ASSERT_THAT((clock.time() - before).count(), testing::AllOf(testing::Ge(0), testing::Lt(0.0011)));
  }
}

}  // namespace
}  // namespace sori::test

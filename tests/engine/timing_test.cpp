// Timed commands, batches, a full queue, and threads.

#include <atomic>
#include <thread>

#include "support/rig.hpp"
#include "support/trap.hpp"

namespace sori::test {
namespace {

using testing::Each;

TEST(Timed, APlayStartsOnItsFrame) {
  for (const Frame at : {0, 1, 127, 128, 129, 1000}) {
    Rig rig;
    const Voice voice = rig.play(Samples{1}, {.pan = -1, .at = at});
    EXPECT_EQ(rig.engine.state(voice), at == 0 ? VoiceState::kPlaying : VoiceState::kPending);
    Samples expected(2400);
    expected[at] = 1;
    EXPECT_EQ(rig.left(50ms), expected);
  }
}

TEST(Timed, TheEarliestFrameCanBeMetAndALateCommandActsAtOnce) {
  Rig rig;
  rig.run_frames(333);
  const Frame at = rig.engine.earliest_frame();
  rig.play(Samples{0.5F}, {.pan = -1, .at = at});
  rig.play(Samples{0.25F}, {.pan = -1, .at = 10});
  EXPECT_EQ(rig.left(20ms).at(at - 333), 0.75F);
  EXPECT_EQ(rig.engine.stats().late_commands, 1);
}

TEST(Timed, CanBeCancelledUntilItHappens) {
  Rig rig;
  const Voice voice = rig.play(constant(0.5F, 1), {.pan = -1});
  const Ticket stop = rig.engine.stop(voice, 0s, 4800);
  const Ticket halve = rig.engine.set_volume(voice, 0.5F, 0s, 480);
  rig.engine.stop(rig.play(constant(1, 1), {.at = 2000}));
  EXPECT_EQ(rig.engine.volume(voice), 1);
  rig.run(20ms);
  EXPECT_FALSE(rig.engine.cancel(halve));
  EXPECT_TRUE(rig.engine.cancel(stop));
  EXPECT_FALSE(rig.engine.cancel(stop));
  EXPECT_THAT(rig.left(200ms), Each(0.25F));
}

TEST(Timed, AStopForAFrameSparesVoicesThatStartLater) {
  Rig rig;
  const Voice later = rig.play(constant(1, 1), {.at = 2000});
  rig.engine.stop(rig.engine.bus("sfx"), 0s, 1000);
  rig.run(50ms);
  EXPECT_EQ(rig.engine.state(later), VoiceState::kPlaying);
}

TEST(Timed, AReportSeesTheCommandsBeforeItOnItsFrame) {
  Rig rig;
  const Voice voice = rig.play(constant(1, 2), {.pitch = 2});
  rig.engine.report(voice, 4800);
  rig.engine.seek(voice, 1s, 0s, 4800);
  rig.engine.pause(voice, 0s, 4800);
  rig.engine.report(voice, 4800);
  rig.run(100ms);
  const std::vector<Notification> reports = rig.notifications();
  ASSERT_EQ(reports.size(), 2);
  EXPECT_EQ(reports[0].state, VoiceState::kPlaying);
  EXPECT_EQ(reports[0].position, 200ms);
  EXPECT_EQ(reports[1].state, VoiceState::kPaused);
  EXPECT_EQ(reports[1].position, 1s);
}

TEST(Timed, CancellingMakesRoomInTheSchedule) {
  Rig rig({.max_scheduled = 16});
  const Voice voice = rig.play(constant(1, 1), {.pan = -1, .loop = true});
  for (int i = 0; i < 500; ++i) {
    const Ticket ticket = rig.engine.stop(voice, 0s, 1'000'000 + i);
    rig.run(3ms);
    ASSERT_TRUE(rig.engine.cancel(ticket));
  }
  for (int i = 0; i < 16; ++i) rig.engine.set_volume(voice, 0.5F, 0s, 1'000'000);
  EXPECT_FALSE(rig.play(constant(1, 1), {.at = 1'000'000}));
  rig.engine.stop(voice, 0s, 1'000'000);
  EXPECT_THAT(rig.left(20ms), EndsInSilence());
  EXPECT_EQ(rig.engine.stats().dropped_commands, 2);
}

TEST(Timed, StoppingAPlayThatWaitsMakesRoomInTheSchedule) {
  Rig rig({.max_scheduled = 16});
  const Sound sound = rig.load(constant(0.5F, 0.1));
  rig.engine.play(sound, {.pan = -1, .bus = rig.engine.bus("ui"), .at = 48'000});
  for (int i = 0; i < 300; ++i) {
    const Voice voice = rig.engine.play(sound, {.at = 47'000});
    ASSERT_TRUE(voice) << i;
    rig.engine.set_volume(voice, 0.5F, 0s, 47'500);
    // At once for a plain stop, and otherwise when the mixer has seen it.
    rig.engine.stop(i < 200 ? Target(voice) : Target(rig.engine.bus("sfx")), i < 100 ? kDeclick : 1s);
    if (i >= 100) rig.run(3ms);
  }
  EXPECT_EQ(rig.engine.stats().dropped_commands, 0);
  EXPECT_THAT(rig.run_frames(48'000 - rig.engine.frame()), IsSilent());
  EXPECT_EQ(rig.left(1ms).front(), 0.5F);
}

TEST(Batch, LandsWholeOnOneFrame) {
  Rig rig;
  {
    const Batch batch = rig.engine.batch();
    const Voice first = rig.play(constant(0.5F, 1), {.pan = -1});
    EXPECT_THAT(rig.left(20ms), IsSilent());
    EXPECT_EQ(rig.engine.state(first), VoiceState::kPlaying);
    rig.play(constant(0.25F, 1), {.pan = -1});
  }
  EXPECT_THAT(rig.left(20ms), Each(testing::AnyOf(0.0F, 0.75F)));
  EXPECT_EQ(rig.left(1ms).back(), 0.75F);
}

TEST(Batch, WithAFrameIsCancelledWhole) {
  Rig rig;
  const Voice old = rig.play(constant(0.5F, 1), {.pan = -1});
  Ticket ticket;
  {
    const Batch batch = rig.engine.batch(4800);
    rig.engine.stop(old);
    rig.play(constant(0.25F, 1));
    ticket = batch.ticket();
  }
  rig.run(50ms);
  EXPECT_TRUE(rig.engine.cancel(ticket));
  EXPECT_THAT(rig.left(200ms), Each(0.5F));
  EXPECT_EQ(rig.engine.stats().voices, 1);
}

TEST(Batch, HoldsUpNoOtherThreadYetIsNotOvertaken) {
  Rig rig;
  {
    const Batch batch = rig.engine.batch();
    const Voice held = rig.play(constant(0.5F, 1), {.pan = -1});
    std::jthread([&] {
      rig.engine.stop(held);
      rig.play(constant(0.25F, 1), {.pan = -1});
    }).join();
    EXPECT_THAT(rig.left(20ms), Each(0.25F));
  }
  EXPECT_THAT(rig.left(20ms), Each(0.25F));
}

TEST(FullQueue, RefusesPlaysButLosesNoStopOrLastValue) {
  Rig rig({.max_queued = 32});
  const Sound sound = rig.load(constant(0.5F, 1), {}, {.settings = {.pan = -1, .overlap_gain = 1}});
  const Voice doomed = rig.engine.play(sound);
  const Voice kept = rig.engine.play(sound);
  for (int i = 0; i <= 1000; ++i) rig.engine.set_volume(kept, static_cast<float>(i) / 2000);
  rig.engine.stop(doomed);
  rig.engine.multiply_volume(kept, 0.5F);
  EXPECT_FALSE(rig.engine.play(sound));
  EXPECT_EQ(rig.engine.state(doomed), VoiceState::kStopped);
  rig.run(10ms);
  EXPECT_EQ(rig.left(20ms).back(), 0.125F);
  EXPECT_GT(rig.engine.stats().dropped_commands, 900);
  EXPECT_TRUE(rig.engine.play(sound));
}

TEST(Notifications, AreBoundedIfNeverPolled) {
  Rig rig({.output = Output::kManual, .max_voices = 100});
  const Sound blip = rig.load(Samples{0.001F});
  for (int i = 0; i < 5000; ++i) {
    rig.engine.play(blip);
    if (i % 50 == 49) rig.run(10ms);
  }
  const Stats stats = rig.engine.stats();
  EXPECT_GT(stats.dropped_notifications, 0);
  EXPECT_EQ(rig.notifications().size() + stats.dropped_notifications, 5000);
  EXPECT_GT(stats.cpu_load, 0);
}

TEST(Config, AValueOutOfRangeIsLoggedAndReplaced) {
  const Rig rig({.rate = 0, .channels = 99});
  EXPECT_EQ(rig.engine.rate(), 48'000);
  EXPECT_EQ(rig.engine.channels(), 2);
  EXPECT_THAT(rig.log(), testing::ElementsAre(testing::HasSubstr("rate"), testing::HasSubstr("channels")));
}

TEST(Threads, ManyCallersAndTwoEnginesLeaveNothingBehind) {
  Rig first({.output = Output::kManual, .max_heard = 8, .max_voices = 32});
  Rig second({.output = Output::kManual, .max_heard = 8, .max_voices = 32});
  std::atomic<int> working = 4;
  const auto call = [&](Engine& audio) {
    for (int i = 0; i < 500; ++i) {
      const Sound sound = *audio.load_pcm(constant(0.1F, 0.002), {});
      audio.add_to_tag(audio.tag("all"), sound);
      const Voice voice =
          audio.play(sound, {.pitch = 1.1F, .loop = true, .at = i % 3 == 0 ? audio.earliest_frame() : kNow});
      {
        const Batch batch = audio.batch();
        audio.set_volume(audio.tag("all"), 0.5F, 10ms);
        audio.seek(voice, 1ms);
      }
      audio.cancel(audio.pause(voice, 0s, audio.earliest_frame() + 64));
      EXPECT_GE(audio.position(voice), 0s);
      audio.poll();
      audio.unload(sound);
      EXPECT_EQ(audio.state(voice), VoiceState::kStopped);
    }
    --working;
  };
  std::vector<std::jthread> threads;
  for (Rig* rig : {&first, &first, &first, &second}) threads.emplace_back(call, std::ref(rig->engine));
  while (working > 0) {
    for (Rig* rig : {&first, &second}) EXPECT_LE(peak(rig->run(1ms)), 1);
  }
  for (Rig* rig : {&first, &second}) {
    EXPECT_THAT(rig->run(50ms), EndsInSilence());
    EXPECT_EQ(rig->engine.stats().voices, 0);
    EXPECT_EQ(rig->engine.stats().clip_bytes, 0);
  }
}

TEST(AudioThread, TheTrapCatchesWhatItShould) {
  if (!trap_available()) GTEST_SKIP();
  std::mutex mutex;
  EXPECT_EQ(first_forbidden_call([] { EXPECT_EQ(noise(100).size(), 100); }), "malloc");
  EXPECT_EQ(first_forbidden_call([&] { const std::scoped_lock lock(mutex); }), "pthread_mutex_lock");
}

}  // namespace
}  // namespace sori::test

// Fills each of an engine's queues and tables of voices, and adds one more.
#include "limit_rig.hpp"

namespace sori::test {
namespace {

int count_plays(Rig& rig, int tries, const PlayOptions& options) {
  const Sound sound = rig.load(constant(0.001F, 0.01));
  rig.run_frames(256);
  int played = 0;
  for (int i = 0; i < tries; ++i) played += rig.engine.play(sound, options) ? 1 : 0;
  return played;
}

TEST(QueueLimit, CommandsForTheAudioThread) {
  const int most = tries_large_limits() ? Config().max_queued : 1000;
  Rig rig({.max_queued = most});
  const MemoryCap cap(16 + most / 1024);
  EXPECT_EQ(count_plays(rig, most + 1, {}), most);
  EXPECT_EQ(rig.engine.stats().dropped_commands, 1U);
}

TEST(QueueLimit, CommandsWaitingForTheirFrame) {
  const int most = tries_large_limits() ? Config().max_scheduled : 1000;
  Rig rig({.max_scheduled = most});
  const MemoryCap cap(16 + most / 1024);
  EXPECT_EQ(count_plays(rig, most + 1, {.at = kRate}), most);
  rig.engine.set_volume(rig.engine.bus("sfx"), 0.5F, 0s, kRate);
  EXPECT_EQ(rig.engine.volume(rig.engine.bus("sfx")), 0.5F);
  EXPECT_EQ(rig.engine.stats().dropped_commands, 2U);
}

TEST(QueueLimit, VoicesMixedAndAlive) {
  const int heard = tries_large_limits() ? 65'536 : 16;
  const int alive = tries_large_limits() ? 1 << 20 : 100;
  const MemoryCap cap(32 + alive / 512);
  Rig rig({.max_heard = tries_large_limits() ? heard + 1 : heard, .max_voices = alive, .max_queued = 2 * alive});
  const Sound sound = rig.load(constant(0.001F, 0.01), {}, {.settings = {.loop = true, .overlap_gain = 1}});
  for (int i = 0; i <= alive; ++i) rig.engine.play(sound);
  rig.run(10ms);
  const Stats stats = rig.engine.stats();
  EXPECT_EQ(stats.heard_voices, heard);
  EXPECT_EQ(stats.voices, alive);
  EXPECT_EQ(stats.stolen_voices, 1U);
}

TEST(QueueLimit, NotificationsAndFates) {
  Rig rig({.output = Output::kManual, .max_heard = 1, .max_voices = 256});
  const Sound blip = rig.load(Samples{0.001F});
  rig.notifications();
  const MemoryCap cap(16);
  std::vector<Voice> voices;
  for (int i = 0; i <= 16'384; ++i) {
    voices.push_back(rig.engine.play(blip));
    // The first ends alone, so that it is the oldest.
    if (i % 256 != 0) continue;
    rig.run(10ms);
    rig.engine.stats();
  }
  EXPECT_EQ(rig.engine.stats().dropped_notifications, 16'385U - (256 + 4096));
  EXPECT_EQ(rig.engine.fate(voices[0]), Fate::kUnknown);
  EXPECT_NE(rig.engine.fate(voices[1]), Fate::kUnknown);
}

}  // namespace
}  // namespace sori::test

// Loading in the background, and playing what has not loaded yet.

#include <algorithm>
#include <thread>

#include "assets/fixtures.hpp"

namespace sori::test {
namespace {

using testing::ElementsAre;

// Starts a load that ends only at finish_load().
Sound begin_load(DiskRig& rig, const std::string& path, const Samples& samples, Hold hold = Hold::kAuto) {
  rig.disk.put(path, wav_of(samples));
  rig.disk.stall(path);
  return rig.engine.load_async(path, {.hold = hold});
}

void finish_load(DiskRig& rig, const std::string& path, Sound sound) {
  rig.disk.release(path);
  ASSERT_TRUE(eventually([&] { return rig.engine.load_state(sound) == LoadState::kReady; }));
}

Tag declare_level(DiskRig& rig, int sounds) {
  const Tag level = rig.engine.tag("level");
  const std::string file = wav_of(noise(1000));
  for (int i = 0; i < sounds; ++i) {
    rig.disk.put(std::to_string(i), file);
    rig.engine.add_to_tag(level, rig.engine.declare(std::to_string(i)));
  }
  return level;
}

// Keeps every loader thread waiting for a file of its own.
class BusyLoaders {
 public:
  explicit BusyLoaders(DiskRig& rig) : rig_(rig) {
    for (int i = 0; i < threads_; ++i) begin_load(rig, path(i), noise(10));
    EXPECT_TRUE(eventually([&] { return rig.disk.waiting == threads_; })) << "there is a loader for each core";
  }
  ~BusyLoaders() {
    for (int i = 0; i < threads_; ++i) rig_.disk.release(path(i));
  }
  void free_one() { rig_.disk.release(path(0)); }

 private:
  static std::string path(int i) { return "busy" + std::to_string(i); }

  DiskRig& rig_;
  const int threads_ = static_cast<int>(std::max(2U, std::thread::hardware_concurrency()));
};

TEST(StillLoading, GivesAHandleThatCanBeChanged) {
  for (const Hold hold : kHolds) {
    DiskRig rig({.output = Output::kManual});
    const Sound sound = begin_load(rig, "a", constant(0.5F, 1), hold);
    const Voice voice = rig.engine.play(sound);
    rig.engine.set_volume(voice, 0.5F);
    EXPECT_THAT(rig.run(50ms), IsSilent());
    EXPECT_EQ(rig.engine.load_state(sound), LoadState::kLoading);
    EXPECT_EQ(rig.engine.state(voice), VoiceState::kPending);
    finish_load(rig, "a", sound);
    EXPECT_EQ(rig.run(50ms).back(), 0.25F);
    EXPECT_THAT(rig.notifications(), ElementsAre(testing::Field(&Notification::kind, Notification::Kind::kLoaded)));
  }
}

TEST(StillLoading, IsNeverHeardOnceStopped) {
  DiskRig rig({.output = Output::kManual});
  const Sound sound = begin_load(rig, "a", constant(0.5F, 1));
  rig.engine.stop(rig.engine.play(sound, {.loop = true}));
  finish_load(rig, "a", sound);
  EXPECT_THAT(rig.run(100ms), IsSilent());
  EXPECT_THAT(endings(rig), ElementsAre(EndReason::kStopped));
}

TEST(StillLoading, MusicAskedForLastPlaysThoughTheFirstLoadsLast) {
  DiskRig rig({.output = Output::kManual});
  const Bus music = rig.engine.bus("music");
  const Sound a = begin_load(rig, "a", constant(0.5F, 1));
  rig.engine.play(a, {.loop = true, .bus = music});
  const Sound b = begin_load(rig, "b", constant(0.125F, 1));
  rig.engine.stop(music);
  rig.engine.play(b, {.loop = true, .bus = music});
  finish_load(rig, "b", b);
  rig.run(50ms);
  finish_load(rig, "a", a);
  EXPECT_THAT(rig.run(100ms), Follows(constant(0.125F, 0.1), 0));
}

TEST(StillLoading, AOneShotOver100msLateIsDroppedButALoopIsNot) {
  DiskRig rig({.output = Output::kManual});
  const Sound sound = begin_load(rig, "a", constant(0.5F, 1));
  const Voice late = rig.engine.play(sound);
  const Voice loop = rig.engine.play(sound, {.loop = true});
  rig.run(20ms);
  const Voice in_time = rig.engine.play(sound);
  rig.run(90ms);
  finish_load(rig, "a", sound);
  rig.run(20ms);
  EXPECT_EQ(rig.engine.state(late), VoiceState::kStopped);
  EXPECT_EQ(rig.engine.state(loop), VoiceState::kPlaying);
  EXPECT_EQ(rig.engine.state(in_time), VoiceState::kPlaying);
  EXPECT_THAT(endings(rig), ElementsAre(EndReason::kTooLate));
  EXPECT_EQ(rig.engine.stats().late_voices, 1U);
}

TEST(StillLoading, IsWaitedForOffline) {
  DiskRig rig;
  rig.engine.play(begin_load(rig, "a", noise(kRate)));
  const std::jthread disk([&] {
    std::this_thread::sleep_for(150ms);
    rig.disk.release("a");
  });
  EXPECT_THAT(rig.run(1s), Follows(noise(kRate), 0));
  EXPECT_EQ(rig.engine.stats().late_voices, 0U);
}

TEST(StillLoading, AFailureEndsItsVoicesAndCanBeTriedAgain) {
  DiskRig rig;
  const Sound sound = rig.engine.declare("dlc.wav");
  rig.engine.play(sound);
  rig.run(10ms);
  EXPECT_EQ(rig.engine.load_state(sound), LoadState::kFailed);
  const std::vector<Notification> told = rig.notifications();
  ASSERT_EQ(told.size(), 2U);
  EXPECT_EQ(told[0].kind, Notification::Kind::kLoadFailed);
  EXPECT_EQ(told[0].text, "dlc.wav: it is not on the disc");
  EXPECT_EQ(told[1].reason, EndReason::kFailed);

  rig.disk.put("dlc.wav", wav_of(constant(0.5F, 1)));
  rig.engine.play(sound);
  EXPECT_EQ(rig.run(10ms).back(), 0.5F);
}

TEST(Preload, ReportsProgressAndUnloadsByTag) {
  DiskRig rig({.output = Output::kManual});
  const Tag level = declare_level(rig, 20);
  EXPECT_THAT(rig.disk.opened(), testing::IsEmpty());
  rig.disk.remove("3");
  rig.disk.stall("7");
  rig.engine.preload(level);
  ASSERT_TRUE(eventually([&] { return rig.engine.progress(level).fraction() == 0.95F; }));
  EXPECT_FALSE(rig.engine.progress(level).done());
  rig.disk.release("7");
  ASSERT_TRUE(eventually([&] { return rig.engine.progress(level).done(); }));
  EXPECT_EQ(rig.engine.progress(level).failed, 1);
  EXPECT_EQ(rig.engine.stats().clip_bytes, 19 * 4000U);
  rig.engine.unload(level);
  EXPECT_TRUE(eventually([&] { return rig.engine.stats().clip_bytes == 0; }));
}

TEST(Preload, GivesWayToASoundThatIsPlayed) {
  DiskRig rig({.output = Output::kManual});
  BusyLoaders loaders(rig);
  const Tag level = declare_level(rig, 20);
  rig.engine.preload(level);
  rig.engine.play(rig.engine.sounds(level).back());
  loaders.free_one();
  ASSERT_TRUE(eventually([&] { return rig.engine.progress(level).done(); }));
  EXPECT_EQ(rig.disk.opened().at(1), "19");
}

TEST(Preload, StopsWhenItsTagIsUnloaded) {
  DiskRig rig;
  {
    const BusyLoaders loaders(rig);
    const Tag level = declare_level(rig, 20);
    rig.engine.preload(level);
    rig.engine.unload(level);
  }
  rig.run(10ms);
  EXPECT_THAT(rig.disk.opened(), testing::Each(testing::StartsWith("busy")));
}

TEST(Preload, MayStillBeGoingWhenTheEngineEnds) {
  const auto disk = std::make_shared<FakeDisk>();
  WatchedMemory memory;
  {
    DiskRig rig({.output = Output::kManual, .memory = &memory}, disk);
    rig.engine.play(rig.add("music", noise(3 * kRate), Hold::kStreamed));
    rig.engine.play(declare_level(rig, 200));
    rig.run(200ms);
  }
  EXPECT_EQ(disk->open_now, 0);
  EXPECT_EQ(memory.in_use, 0U);
}

}  // namespace
}  // namespace sori::test

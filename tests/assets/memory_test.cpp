// What clips cost, how they are shared, and the budget.

#include <thread>

#include "assets/fixtures.hpp"
#include "support/temp_dir.hpp"

namespace sori::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr std::size_t kClipBytes = 40'000;

Sound add_clip(DiskRig& rig, const std::string& path) { return rig.add(path, noise(kClipBytes / 4), Hold::kDecoded); }

TEST(Memory, SixteenBitAudioTakesTwoBytesASample) {
  Rig rig;
  EXPECT_EQ(rig.engine.info(must_load(rig, test_file("data/smpl_100_199.wav"))).value().bytes, 2000U);
  EXPECT_EQ(rig.engine.stats().clip_bytes, 2000U);
}

TEST(Memory, OneFileIsHeldOnceHoweverItIsNamed) {
  const TempDir dir;
  Rig rig;
  const std::string path = dir.write("a.wav", wav_of(noise(1000)));
  const Sound sound = must_load(rig, path);
  EXPECT_EQ(must_load(rig, dir / "./a.wav"), sound);
  const Sound named = rig.engine.load(path, {.id = "named"}).value();
  EXPECT_NE(named, sound);
  rig.engine.unload(named);
  rig.engine.unload(sound);
  EXPECT_EQ(rig.engine.stats().clip_bytes, 4000U);
  rig.engine.unload(sound);
  EXPECT_EQ(rig.engine.stats().clip_bytes, 0U);
  EXPECT_EQ(rig.engine.load_state(sound), LoadState::kUnloaded);
}

TEST(Memory, LoadsThatOverlapReadTheFileOnce) {
  DiskRig rig;
  rig.disk.put("a", wav_of(noise(1000)));
  rig.disk.stall("a");
  {
    std::vector<std::jthread> threads(4);
    for (int i = 0; i < 4; ++i) {
      threads[i] = std::jthread([&, i] { EXPECT_TRUE(rig.engine.load("a", {.id = std::to_string(i)})); });
    }
    EXPECT_TRUE(eventually([&] { return rig.disk.waiting > 0; }));
    rig.disk.release("a");
  }
  EXPECT_THAT(rig.disk.opened(), ElementsAre("a"));
  EXPECT_EQ(rig.engine.stats().clip_bytes, 4000U);
}

TEST(Memory, ComesFromTheGamesResource) {
  WatchedMemory memory;
  DiskRig rig({.memory = &memory});
  for (const Hold hold : kHolds) rig.engine.play(rig.add(std::to_string(static_cast<int>(hold)), noise(kRate), hold));
  rig.play(noise(kRate));
  rig.run(500ms);
  const Stats stats = rig.engine.stats();
  EXPECT_GT(stats.stream_bytes, 0U);
  EXPECT_GT(stats.clip_bytes, 3 * 4U * kRate);
  EXPECT_EQ(memory.in_use, stats.clip_bytes + stats.stream_bytes);
}

TEST(Memory, LoadingAgainWithAnotherHoldWarnsAndDecodesNothing) {
  WatchedMemory memory;
  DiskRig rig({.memory = &memory});
  const Sound music = rig.add("music", noise(2 * kRate), Hold::kStreamed);
  memory.limit = memory.in_use.load();
  EXPECT_EQ(must_load(rig, "music", Hold::kDecoded), music);
  EXPECT_THAT(rig.log(), ElementsAre(HasSubstr("music: it stays held")));
}

TEST(Memory, RunningOutIsAnErrorThatNamesTheFile) {
  WatchedMemory memory;
  DiskRig rig({.memory = &memory});
  const Sound music = rig.add("music", noise(kRate), Hold::kStreamed);
  memory.limit = memory.in_use.load();
  rig.disk.put("more", wav_of(noise(kRate)));
  for (const Hold hold : kHolds) {
    EXPECT_THAT(rig.engine.load("more", {.hold = hold}).error().message, HasSubstr("more: out of memory"));
  }
  rig.engine.play(music);
  rig.run(1s);
  EXPECT_THAT(endings(rig), ElementsAre(EndReason::kFailed));
  EXPECT_THAT(rig.log(), ElementsAre(HasSubstr("music: out of memory")));
}

TEST(Memory, IsNeverSizedByAHeaderAlone) {
  WatchedMemory memory;
  DiskRig rig({.codecs = {saw_codec()}, .memory = &memory});
  rig.disk.put("boast", "SAW 500000000 1000");
  rig.disk.put("endless", "SAW 4000000000 4000000000");
  EXPECT_EQ(rig.engine.info(must_load(rig, "boast", Hold::kDecoded)).value().bytes, 4000U);
  EXPECT_THAT(rig.engine.load("endless", {.hold = Hold::kDecoded}).error().message,
              AllOf(HasSubstr("endless"), HasSubstr("limit is 2048 MB")));
  EXPECT_EQ(rig.engine.info(must_load(rig, "endless")).value().frames, 4'000'000'000);
  EXPECT_LT(memory.largest, 2U << 20);
}

TEST(Budget, DropsTheLeastRecentlyPlayedIdleClipUntilItIsNeeded) {
  DiskRig rig({.memory_budget = 3 * kClipBytes});
  const Sound playing = add_clip(rig, "playing");
  rig.engine.play(playing, {.volume = 0, .loop = true});
  const Sound recent = add_clip(rig, "recent");
  const Sound stale = add_clip(rig, "stale");
  rig.engine.play(recent);
  rig.run(1s);
  add_clip(rig, "new");
  EXPECT_EQ(rig.engine.load_state(playing), LoadState::kReady);
  EXPECT_EQ(rig.engine.load_state(recent), LoadState::kReady);
  EXPECT_EQ(rig.engine.load_state(stale), LoadState::kIdle);
  EXPECT_EQ(rig.engine.stats().clip_bytes, 3 * kClipBytes);

  const Frame soon = rig.engine.earliest_frame();
  rig.engine.play(stale, {.at = soon});
  rig.run_frames(soon - rig.engine.frame());
  EXPECT_THAT(rig.run_frames(kClipBytes / 4), Follows(noise(kClipBytes / 4), 0));
  EXPECT_EQ(rig.engine.stats().clip_bytes, 3 * kClipBytes);
}

TEST(Budget, KeepsWhatCouldNotComeBackOrWouldFreeNothing) {
  DiskRig rig({.memory_budget = 1});
  const Sound raw = rig.load(noise(1000));
  const Sound shared = add_clip(rig, "shared");
  rig.engine.play(rig.engine.load("shared", {.id = "twin"}).value(), {.loop = true});
  const Sound prepared = rig.add("prepared", noise(2 * kRate), Hold::kStreamed);
  ASSERT_TRUE(rig.engine.prepare(prepared, 1s));
  const Sound last = add_clip(rig, "last");
  for (const Sound sound : {raw, shared, prepared, last}) EXPECT_EQ(rig.engine.load_state(sound), LoadState::kReady);
}

TEST(Budget, DropsAFileThatIdleSoundsShare) {
  DiskRig rig({.memory_budget = kClipBytes});
  add_clip(rig, "shared");
  ASSERT_TRUE(rig.engine.load("shared", {.id = "twin"}));
  add_clip(rig, "new");
  EXPECT_EQ(rig.engine.stats().clip_bytes, kClipBytes);
}

TEST(Budget, LetsAPreloadThatIsTooBigForItFinish) {
  DiskRig rig({.memory_budget = 2 * kClipBytes});
  const Tag level = rig.engine.tag("level");
  for (const char* path : {"a", "b", "c", "d", "e"}) {
    rig.disk.put(path, wav_of(noise(kClipBytes / 4)));
    rig.engine.add_to_tag(level, rig.engine.declare(path));
  }
  rig.engine.preload(level);
  rig.run(10ms);
  EXPECT_TRUE(rig.engine.progress(level).done());
  EXPECT_LE(rig.engine.stats().clip_bytes, 2 * kClipBytes);
}

}  // namespace
}  // namespace sori::test

#include <atomic>
#include <thread>

#include "score/score_rig.hpp"
#include "support/timeline_files.hpp"
#include "support/trap.hpp"

namespace sori::test {
namespace {

/// Holds back the files whose names have "slow" in them.
class SlowFiles : public FileSystem {
 public:
  Result<std::unique_ptr<Reader>> open(std::string_view path) override {
    if (path.find("slow") != std::string_view::npos) released.wait(false);
    return native_file_system()->open(path);
  }
  void release() {
    released = true;
    released.notify_all();
  }

  std::atomic<bool> released{false};
};

class LiveMusic : public testing::Test {
 protected:
  LiveMusic() {
    files.write_audio("slow.wav", constant(kBattle, 2), 2);
    fill = rig.load(constant(kFill, 2), {.channels = 2});
  }
  ~LiveMusic() override { slow->release(); }

  void finish_loading(Sound sound) {
    slow->release();
    while (engine.load_state(sound) == LoadState::kLoading) std::this_thread::yield();
  }

  TimelineFiles files;
  std::shared_ptr<SlowFiles> slow = std::make_shared<SlowFiles>();
  Rig rig{{.output = Output::kManual, .files = slow}};
  Engine& engine = rig.engine;
  Sound fill;
};

TEST_F(LiveMusic, TheLatestRequestWinsThoughAnEarlierLoadEndsLast) {
  const Sound first = engine.declare(files / "slow.wav");
  ASSERT_TRUE(engine.play_music(first));
  EXPECT_THAT(rig.left(100ms), IsSilent());
  ASSERT_TRUE(engine.play_music(fill));
  rig.run(100ms);
  finish_loading(first);
  EXPECT_THAT(rig.left(2s), Follows(constant(kFill, 2), 0));
}

TEST_F(LiveMusic, TheOldMusicGoesOnUntilTheBarAfterTheLoad) {
  const Sound next = engine.declare(files / "slow.wav");
  ASSERT_TRUE(engine.play_music(fill, {.tempo = tempo_of(240)}));
  ASSERT_TRUE(engine.play_music(next, {.at = next_bar}));
  EXPECT_THAT(rig.left(1.5s), Follows(constant(kFill, 1.5), 0));
  finish_loading(next);
  EXPECT_THAT(rig.left(1s), Follows(joined({constant(kFill, 0.5), constant(kBattle, 0.5)}), 0));
}

TEST_F(LiveMusic, APlaylistKeepsAheadWithNoCallFromTheGame) {
  ASSERT_TRUE(engine.set_playlist("list", {{fill, rig.load(constant(kTown, 2), {.channels = 2})}}));
  ASSERT_TRUE(engine.play_music("list"));
  for (const float level : {kFill, kTown, kFill}) {
    EXPECT_THAT(rig.left(0.5s), Follows(constant(level, 0.5), 0));
    // Time here runs faster than the engine's service thread, so it is given a moment to queue the next piece.
    while (engine.music().back().role != MusicVoice::Role::kWaiting) std::this_thread::sleep_for(1ms);
    EXPECT_THAT(rig.left(0.5s), Follows(constant(level, 0.5), 0));
  }
}

TEST_F(LiveMusic, TheAudioThreadNeverAllocatesOrLocks) {
  if (!trap_available()) GTEST_SKIP();
  const Sound other = rig.load(sine(440, 0.5, 44'100), {.rate = 44'100}, {.settings = {.tempo = tempo_of(600)}});
  ASSERT_TRUE(engine.set_duck(engine.bus("sfx"), {engine.bus("music")}));
  ASSERT_TRUE(engine.play_music(other));
  ASSERT_TRUE(engine.play_stinger(fill, {MusicPoint::kBeat, 100}));
  ASSERT_TRUE(engine.push_music(fill, {.at = {MusicPoint::kBar, 200}, .fade = 100ms, .bridge = other}));
  ASSERT_TRUE(engine.pop_music({MusicPoint::kEnd, 60'000}));
  ASSERT_TRUE(engine.stop_music({MusicPoint::kMarker, 100'000}));
  Samples mix(std::size_t{6} * kRate);
  EXPECT_EQ(first_forbidden_call([&] { engine.render(mix); }), "");
  EXPECT_THAT(mix, EndsInSilence());
}

}  // namespace
}  // namespace sori::test

// Designed sounds as a game drives them.

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <atomic>
#include <filesystem>
#include <thread>

#include "sori/bank.hpp"
#include "support/rig.hpp"
#include "support/timeline_files.hpp"
#include "support/trap.hpp"

namespace sori::test {
namespace {

struct DesignedGame : Rig {
  explicit DesignedGame(Config config = {}) : Rig(std::move(config)) {
    bank = load_bank(engine, files.write("bank.json", R"({"buses": {"few": {"max_instances": 3}}, "sounds": {
        "plain": {"file": "tone.wav"},
        "cool": {"file": "tone.wav", "cooldown": 1},
        "one": {"file": "tone.wav", "max_instances": 1, "steal": "none"},
        "shot": {"file": "tone.wav", "merge": 0.02},
        "echoed": {"layers": [{"file": "level.wav", "from": 0.99}, {"file": "level.wav", "volume": 0.001}], "merge": 0.02},
        "pair": {"layers": ["tone.wav", {"file": "tone.wav", "delay": 0.1}]},
        "stems": {"layers": ["ramp.wav", {"file": "level.wav", "curves": {"x": {"volume": [[0, 0], [1, 1]]}}}]},
        "all": {"layers": [{"files": ["tone.wav", "ramp.wav"], "from": 0.99}, {"file": "level.wav", "delay": [0, 0.02]}],
                "merge": 0.004, "max_instances": 4, "curves": {"x": {"blend": [0, 1], "pitch": [[0, 1], [1, 8]]}}}}})"))
               .value();
  }

  std::string fate(Voice voice) const { return to_string(engine.fate(voice)); }
  /// The peak of each side, once what was asked has settled.
  std::pair<double, double> sides() {
    run(50ms);
    const Samples out = run(50ms);
    return {peak(channel(out, 0)), peak(channel(out, 1))};
  }

  TimelineFiles files;
  Bank bank;
};

TEST(LoadBank, SharesAFileHoweverItIsReached) {
  const TimelineFiles files;
  std::error_code error;
  std::filesystem::create_symlink(files / "tone.wav", files / "link.wav", error);
  if (!error) std::filesystem::create_directory_symlink(files / ".", files / "here", error);
  if (error) GTEST_SKIP() << "no symbolic links: " << error.message();
  Rig rig;
  ASSERT_TRUE(rig.engine.load(files / "tone.wav"));
  const std::size_t bytes = rig.engine.stats().clip_bytes;
  const std::string bank = files.write("bank.json", R"({"sounds": {"a": {"file": "tone.wav"}, "b": {"file": "link.wav"},
      "c": {"file": "here/tone.wav"}, "d": {"file": "here/here/link.wav"}}})");
  ASSERT_TRUE(load_bank(rig.engine, bank, {.read_audio = true}));
  EXPECT_EQ(rig.engine.stats().clip_bytes, bytes);
}

TEST(Fate, TellsWhyBothDuringAndAfter) {
  DesignedGame game({.max_heard = 4});
  Engine& engine = game.engine;
  engine.mute(engine.bus("ui"));
  std::vector<std::pair<Voice, std::string>> plays;
  for (const auto& [id, second] : {std::pair{"cool", "cooldown"}, {"one", "limit"}, {"shot", "merged"}}) {
    plays.emplace_back(engine.play(id), "heard");
    plays.emplace_back(engine.play(id), second);
  }
  plays.emplace_back(engine.play("plain", {.priority = 1}), "heard");
  plays.emplace_back(engine.play("plain", {.priority = -1}), "virtual");
  plays.emplace_back(engine.play("pair", {.bus = engine.bus("ui")}), "muted bus");
  plays.emplace_back(engine.play("plain", {.volume = 0}), "muted");
  plays.emplace_back(engine.play("plain", {.position = Vec3{50, 0, 0}, .spatial = Spatial{.max_distance = 10}}),
                     "out of range");
  for (const Seconds time : {Seconds(0.1), Seconds(2)}) {
    game.run(time);
    for (const auto& [voice, expected] : plays) EXPECT_EQ(game.fate(voice), expected) << time.count();
  }
  EXPECT_EQ(game.fate({}), "unknown");
}

TEST(MergedVoice, TakesTheDirectionOfThePowerThatIsHeard) {
  DesignedGame game;
  game.engine.play("shot", {.position = Vec3{-2, 0, 0}});
  const Voice right = game.engine.play("shot", {.position = Vec3{2, 0, 0}});
  game.engine.play("shot", {.position = Vec3{2000, 0, 0}});
  const auto [left_side, right_side] = game.sides();
  EXPECT_NEAR(left_side, 0.125, 1e-3);
  EXPECT_NEAR(right_side, 0.125, 1e-3);
  game.engine.stop(right);
  EXPECT_LT(game.sides().second, 0.01);
}

TEST(MergedVoice, MayEndOnTheVeryOrderThatMovesIt) {
  DesignedGame game({.max_heard = 1, .max_voices = 4});
  game.engine.play("plain", {.priority = 1});
  const Voice host = game.engine.play("echoed", {.position = Vec3{}});
  game.engine.play("echoed", {.position = Vec3{}});
  game.run(50ms);
  ASSERT_EQ(game.engine.state(host), VoiceState::kVirtual);
  // The flood steals its quiet layer, which was all that its spent first one was waiting for.
  for (int i = 0; i < 1030; ++i) game.engine.play("plain", {.volume = 0.05F});
  game.engine.teleport(host, {1, 0, 0});
  game.run(50ms);
  EXPECT_EQ(game.engine.state(host), VoiceState::kStopped);
}

TEST(MergedVoice, StandsForThousandsOfTriggersInOneFrame) {
  DesignedGame game;
  std::vector<Voice> voices(5000);
  for (Voice& voice : voices) voice = game.engine.play("shot");
  EXPECT_NEAR(decibels(game.sides().first / (0.25 * kCentre)), 12, 0.01);
  for (const Voice voice : voices) ASSERT_EQ(game.engine.state(voice), VoiceState::kPlaying);
  EXPECT_EQ(game.engine.stats().dropped_commands, 0);
  EXPECT_EQ(game.engine.stats().heard_voices, 1);
}

TEST(LayeredVoice, MovesAndFinishesAsOne) {
  DesignedGame game;
  const Voice pair = game.engine.play("pair", {.position = Vec3{-1, 0, 0}});
  game.run(200ms);
  game.engine.teleport(pair, {1, 0, 0});
  const auto [left, right] = game.sides();
  EXPECT_LT(left, 0.01);
  EXPECT_NEAR(right, 0.5, 0.01);
  game.run(1s);
  std::vector<Notification> all = game.notifications();
  std::erase_if(all, [](const Notification& n) { return n.kind != Notification::Kind::kFinished; });
  ASSERT_EQ(all.size(), 1);
  EXPECT_EQ(all[0].voice, pair);
}

TEST(LayeredVoice, GetsAsManyLayersAsThereAreHandles) {
  DesignedGame game({.max_voices = 1, .max_queued = 16, .max_scheduled = 16});
  for (int i = 0; i < 16; ++i) {
    game.run(3ms);
    game.engine.play("pair", {.at = kRate / 10});
  }
  EXPECT_EQ(game.engine.stats().voices, 32);
  EXPECT_TRUE(game.engine.play("pair"));
  EXPECT_EQ(game.engine.stats().voices, 33);
  EXPECT_FALSE(game.engine.play("pair"));
  game.run(2s);
  EXPECT_EQ(game.engine.stats().voices, 0);
}

TEST(LayeredVoice, IsMusicWithStemsThatAParameterFades) {
  DesignedGame game;
  game.engine.set_parameter("x", 1);
  ASSERT_TRUE(game.engine.play_music("stems", {.fade = 100ms}));
  EXPECT_NEAR(game.left(50ms).back(), (2399.0 / 65536 + 0.25) / 2, 0.001);
  game.engine.set_parameter("x", 0.5);
  EXPECT_FLOAT_EQ(game.left(1200ms).back(), 11999.0F / 65536 + 0.125F);
  ASSERT_TRUE(game.engine.stop_music({}, 10ms));
  EXPECT_THAT(game.left(50ms), EndsInSilence());
}

RC_GTEST_PROP(DesignedSounds, LeaveNothingBehindWhateverIsCalled, (const std::vector<std::uint16_t>& calls)) {
  DesignedGame game({.max_heard = 3, .max_voices = 6});
  Engine& engine = game.engine;
  std::vector<Voice> voices{engine.play("all")};
  for (const int call : calls) {
    const Voice voice = voices[call / 16 % voices.size()];
    const Frame at = call % 3 == 0 ? kNow : engine.earliest_frame() + call % 500;
    const Target target = call % 5 == 0 ? Target(engine.bus("master")) : voice;
    // clang-format off
    switch (call % 14) {
      case 0: engine.stop(target, Seconds(call % 2 * 0.01), at); break;
      case 1: engine.pause(target, kDeclick, at); break;
      case 2: engine.resume(target, kDeclick, at); break;
      case 3: engine.set_parameter("x", call % 2, 50ms, at); break;
      case 4: engine.set_parameter(voice, "x", call % 2, 50ms, at); break;
      case 5: engine.set_position(voice, {1, 0, 0}, 10ms, at); break;
      case 6: game.run_frames(call % 1000); break;
      case 7: engine.set_volume(target, static_cast<float>(call % 3), 5ms, at); break;
      case 8: engine.finish_loop(target, at); break;
      default: voices.push_back(engine.play("all", {.bus = call % 7 == 0 ? engine.bus("few") : Bus(), .at = at}));
    }
    // clang-format on
  }
  unload_bank(engine, game.bank);
  RC_ASSERT(std::isfinite(rms(game.run(50ms))));
  RC_ASSERT(peak(game.run(10ms)) == 0);
  RC_ASSERT(engine.stats().voices == 0);
  for (const Voice voice : voices) RC_ASSERT(engine.state(voice) == VoiceState::kStopped);
  RC_ASSERT(engine.stats().clip_bytes == 0U);
}

TEST(DesignedSounds, AreMixedWithNoLockOrAllocation) {
  if (!trap_available()) GTEST_SKIP();
  DesignedGame game({.output = Output::kManual, .max_heard = 8});
  Engine& engine = game.engine;
  ASSERT_TRUE(load_bank(engine, game.files.write("more.json", R"({"sounds": {"car": {"loop": true,
      "layers": ["tone.wav", {"files": ["ramp.wav", "level.wav"], "delay": 0.01}], "curves": {"x": {"blend": [0, 1],
      "pitch": [[0, 1], [0.5, 2]], "low_pass": [[0, 500], [1, 5000]], "sends": {"ui": [[0, 0], [1, 1]]}}}}}})"),
                        {.read_audio = true}));
  Samples out(2 * 480);
  for (int i = 0; i < 100; ++i) {
    const Voice car = engine.play("car", {.volume = 0.1F, .sends = {{engine.bus("few"), 0.5F}}});
    engine.set_parameter("x", i % 3, Seconds(0.02 * (i % 4)));
    if (i % 2 == 0) engine.set_parameter(car, "x", 0.5, 100ms);
    engine.stop(car, kDeclick, engine.earliest_frame() + kRate / 5);
    ASSERT_EQ(first_forbidden_call([&] { engine.render(out); }), "") << i;
  }
  EXPECT_GT(peak(out), 0.01);
}

TEST(MergedVoice, FollowsItsTriggersAsTheyMove) {
  DesignedGame game;
  const Voice first = game.engine.play(
      "shot", {.loop = true, .position = Vec3{-2, 0, 0}, .spatial = Spatial{.max_distance = 100, .doppler = 0}});
  const Voice second = game.engine.play("shot", {.loop = true, .position = Vec3{-2, 0, 0}});
  EXPECT_NEAR(game.sides().first, 0.125 * std::sqrt(2), 1e-3);
  game.engine.set_position(first, {-500, 0, 0});
  game.engine.set_position(second, {4, 0, 0});
  const auto [left, right] = game.sides();
  EXPECT_LT(left, 1e-3);
  EXPECT_NEAR(right, 0.0625, 1e-3);
  game.engine.stop(second);
  EXPECT_EQ(game.sides().second, 0);
  EXPECT_EQ(game.fate(first), "out of range");
}

TEST(MergedVoice, TellsItsTriggersWhatBecameOfIt) {
  DesignedGame game;
  game.engine.mute(game.engine.bus("sfx"));
  const Voice first = game.engine.play("shot");
  game.run(10ms);
  const Voice second = game.engine.play("shot");
  game.run(90ms);
  EXPECT_EQ(game.fate(second), "muted bus");
  EXPECT_EQ(game.engine.state(second), VoiceState::kVirtual);
  game.engine.unmute(game.engine.bus("sfx"));
  game.engine.seek(first, 500ms);
  game.run(100ms);
  EXPECT_EQ(game.fate(second), "merged");
  EXPECT_EQ(game.engine.state(second), VoiceState::kPlaying);
  EXPECT_NEAR(game.engine.position(second).count(), game.engine.position(first).count(), 1e-6);
  EXPECT_GT(game.engine.position(second), 550ms);
}

TEST(Fate, IsLoadingUntilTheAudioComesAndIfItComesTooLate) {
  struct Slow : FileSystem {
    Result<std::unique_ptr<Reader>> open(std::string_view path) override {
      is_open.wait(false);
      return native_file_system()->open(path);
    }
    std::atomic<bool> is_open = true;
  };
  const auto slow = std::make_shared<Slow>();
  DesignedGame game({.output = Output::kManual, .files = slow});
  slow->is_open = false;
  const Voice once = game.engine.play("plain");
  const Voice loop = game.engine.play("plain", {.loop = true});
  EXPECT_EQ(game.fate(once), "loading");
  game.run(200ms);
  EXPECT_EQ(game.fate(loop), "loading");
  slow->is_open = true;
  slow->is_open.notify_all();
  for (int i = 0; i < 10'000 && game.fate(loop) == "loading"; ++i) {
    std::this_thread::sleep_for(1ms);
    game.run(10ms);
  }
  game.run(10ms);
  EXPECT_EQ(game.fate(loop), "heard");
  EXPECT_EQ(game.engine.state(once), VoiceState::kStopped);
  EXPECT_EQ(game.fate(once), "loading");
}

TEST(OfflineMix, IsTheSameWhetherOrNotALoadEndsBetweenTwoCalls) {
  const auto mix = [](bool waits) {
    DesignedGame game;
    EXPECT_TRUE(game.engine.play_music("stems"));
    while (waits && game.engine.load_state(game.engine.find_sound("stems")) != LoadState::kReady)
      std::this_thread::sleep_for(1ms);
    EXPECT_TRUE(game.engine.play_music("pair", {.at = next_bar}));
    return game.run(200ms);
  };
  const Samples waited = mix(true);
  EXPECT_GT(peak(waited), 0.1);
  for (int i = 0; i < 5; ++i) EXPECT_EQ(max_difference(mix(false), waited), 0);
}

TEST(OfflineMix, StartsAVoiceAsIfItsSoundHadBeenLoaded) {
  const auto mix = [](bool is_loaded) {
    DesignedGame game;
    if (is_loaded) game.engine.preload(game.engine.find_sound("stems"));
    game.run(10ms);
    game.engine.set_parameter("x", 1);
    game.engine.stop(game.engine.play("stems", {.from = 123ms}), 500ms);
    return game.run(200ms);
  };
  EXPECT_GT(peak(mix(true)), 0.1);
  EXPECT_EQ(max_difference(mix(false), mix(true)), 0);
}

TEST(LayeredVoice, HasItsSendsFromItsOwnFrameInALaterBatch) {
  DesignedGame game;
  {
    const Batch later = game.engine.batch(kRate);
    game.engine.play("pair", {.at = 480, .sends = {{game.engine.bus("ui"), 1}}});
  }
  EXPECT_NEAR(peak(game.left(50ms)), 0.5 * kCentre, 0.01);
}

TEST(AParameter, MayBeAsLowAsItsLimit) {
  DesignedGame game;
  game.engine.set_parameter("x", -1e12);
  game.engine.play("stems");
  EXPECT_FLOAT_EQ(game.left(50ms).back(), 2399.0F / 65536);
}

// The model is the guide's rule: the lowest priority gives way, and of those the oldest.
RC_GTEST_PROP(BusLimit, KeepsWhomTheRuleSays, (const std::vector<std::uint8_t>& calls)) {
  DesignedGame game;
  std::vector<std::pair<int, Voice>> kept;
  std::vector<Voice> all;
  for (const int call : calls) {
    if (call % 5 == 0 && !kept.empty()) {
      game.engine.stop(kept[call % kept.size()].second);
      kept.erase(kept.begin() + call % std::ssize(kept));
      continue;
    }
    all.push_back(game.engine.play("plain", {.bus = game.engine.bus("few"), .priority = call % 3}));
    kept.emplace_back(call % 3, all.back());
    if (kept.size() > 3) kept.erase(std::ranges::min_element(kept, {}, &std::pair<int, Voice>::first));
  }
  game.run(10ms);
  for (const Voice voice : all) {
    const bool is_kept = std::ranges::count(kept, voice, &std::pair<int, Voice>::second) > 0;
    RC_ASSERT(is_kept == (game.engine.state(voice) != VoiceState::kStopped));
  }
}

}  // namespace
}  // namespace sori::test

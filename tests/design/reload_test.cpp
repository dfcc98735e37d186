#include <fmt/core.h>

#include <filesystem>
#include <thread>

#include "sori/bank.hpp"
#include "support/rig.hpp"
#include "support/timeline_files.hpp"

namespace sori::test {
namespace {

using testing::HasSubstr;

class Reload : public testing::Test, public Rig {
 protected:
  void start(std::string_view text) {
    path = files.write("bank.json", text);
    bank = load_bank(engine, path, {.watch = true}).value();
  }

  /// Waits for the watch to tell of a change. Returns the error, or "" if there was none.
  std::string outcome() {
    for (int waited = 0; waited < 6000; ++waited) {
      for (const Notification& told : notifications()) {
        if (told.kind == Notification::Kind::kReloaded) return "";
        if (told.kind == Notification::Kind::kReloadFailed) return told.text;
        if (told.kind == Notification::Kind::kFinished) ++finished;
      }
      std::this_thread::sleep_for(10ms);
    }
    return "no word";
  }

  // In one step, so that a stalled test cannot show the watch half a file.
  std::string publish(std::string_view name) {
    const std::filesystem::path folder = std::filesystem::path(path).parent_path();
    std::filesystem::rename(folder / "draft.wav", folder / name);
    return outcome();
  }
  std::string save(std::string_view text, std::string_view name = "bank.json") {
    files.write("draft.wav", text);
    return publish(name);
  }

  /// The level that the output settles at. All that has been heard is kept.
  float level() {
    const Samples more = left(50ms);
    heard.insert(heard.end(), more.begin(), more.end());
    return heard.back();
  }

  TimelineFiles files;
  std::string path;
  Bank bank;
  Voice playing;
  Samples heard;
  int finished = 0;
};

TEST_F(Reload, AnEditReachesWhatPlaysAndABrokenOneDoesNot) {
  start(R"({"sounds": {"hum": {"file": "level.wav", "loop": true}}})");
  engine.play("hum", {.volume = 2});
  EXPECT_FLOAT_EQ(level(), 0.5F);
  EXPECT_THAT(save(R"({"sounds": {"hum": {"file": "level.wav", "vol)"), HasSubstr("bank.json:1"));
  EXPECT_THAT(save(R"({"sounds": {"hum": {"file": "level.wav", "volume": 0}, "b": {"file": "bank.json"}}})"),
              HasSubstr("sounds.b"));
  EXPECT_FLOAT_EQ(level(), 0.5F);
  EXPECT_FALSE(engine.find_sound("b"));
  EXPECT_EQ(
      save(
          R"({"buses": {"sfx": {"volume": 0.5}}, "sounds": {"hum": {"file": "level.wav", "loop": true, "volume": 0.4}}})"),
      "");
  EXPECT_FLOAT_EQ(level(), 0.1F);
  EXPECT_THAT(heard, HasNoClick());
}

TEST_F(Reload, SoundsComeAndGoAndTheGamesOwnSettingsStay) {
  start(R"({"buses": {"sfx": {"volume": 1}}, "sounds": {"a": {"file": "level.wav"}, "gone": {"file": "tone.wav"}}})");
  engine.set_volume(engine.bus("sfx"), 0.5F);
  const Sound a = engine.find_sound("a");
  EXPECT_EQ(save(R"({"buses": {"sfx": {"volume": 1}}, "sounds": {"new": {"file": "tone.wav"},
      "a": {"layers": ["level.wav", {"file": "level.wav", "volume": 2}], "tags": ["t"]}}})"),
            "");
  engine.play(a);
  EXPECT_FLOAT_EQ(level(), 0.375F);
  EXPECT_EQ(engine.sounds(engine.tag("t")), std::vector{a});
  EXPECT_FALSE(engine.find_sound("gone"));
  EXPECT_TRUE(engine.find_sound("new"));
  unload_bank(engine, bank);
  EXPECT_FALSE(engine.find_sound("new"));
  EXPECT_EQ(level(), 0);
  notifications();
  EXPECT_EQ(engine.stats().clip_bytes, 0);
}

TEST_F(Reload, ASoundGainsItsFirstDistanceSettings) {
  start(R"({"sounds": {"hum": {"file": "level.wav", "loop": true}}})");
  const PlayOptions ahead{.position = Vec3{0, 0, -4}};
  const Voice before = engine.play("hum", ahead);
  const float far = level();
  engine.stop(before);
  EXPECT_EQ(save(R"({"sounds": {"hum": {"file": "level.wav", "loop": true, "min_distance": 4}}})"), "");
  engine.play("hum", ahead);
  EXPECT_NEAR(level() / far, 4, 0.01);
}

TEST_F(Reload, ALoopCrossesOverToEditedAudio) {
#ifdef _WIN32
  constexpr bool kStreams = false;  // Windows does not let a file be replaced while it is streamed.
#else
  constexpr bool kStreams = true;
#endif
  start(fmt::format(R"({{"sounds": {{"a": {{"file": "level.wav", "loop": true}},
      "b": {{"file": "level.wav", "loop": true, "stream": {}}}, "once": {{"file": "level.wav"}}}}}})",
                    kStreams));
  const Voice a = engine.play("a");
  engine.play("b");
  engine.play("once");
  EXPECT_FLOAT_EQ(level(), 0.75F);
  EXPECT_THAT(save("RIFF", "level.wav"), HasSubstr("level.wav"));
  EXPECT_FLOAT_EQ(level(), 0.75F);
  files.write_audio("draft.wav", constant(-0.125F, 0.04), 2);
  EXPECT_EQ(publish("level.wav"), "");
  EXPECT_NEAR(level(), 0, 1e-6);
  engine.stop(a);
  EXPECT_FLOAT_EQ(level(), 0.125F);
  EXPECT_THAT(heard, HasNoClick());
  EXPECT_EQ(notifications().size() + finished, 1);
}

TEST_F(Reload, DuckingAndEffectsComeAndGo) {
  const auto with = [](std::string_view sfx) {
    return fmt::format(R"({{"buses": {{"sfx": {{{}}}}}, "sounds": {{"a": {{"file": "level.wav", "loop": true}}}}}})",
                       sfx);
  };
  start(with(""));
  engine.play("a");
  engine.play("a", {.volume = 0.02F, .bus = engine.bus("ui")});
  EXPECT_FLOAT_EQ(level(), 0.255F);
  EXPECT_EQ(save(with(R"("duck": {"by": "ui", "volume": 0.5, "attack": 0.01, "release": 0.01})")), "");
  EXPECT_FLOAT_EQ(level(), 0.13F);
  EXPECT_EQ(save(with(R"("effects": [{"type": "high_pass", "frequency": 1000}])")), "");
  EXPECT_NEAR(level(), 0.005, 1e-4);
  EXPECT_EQ(save(with("")), "");
  run(1s);
  EXPECT_FLOAT_EQ(level(), 0.255F);
}

TEST_F(Reload, BanksAreUnloadedOneByOne) {
  start(R"({"sounds": {"a": {"files": ["level.wav", "level.wav"], "loop": true}}})");
  const Bank other =
      load_bank(engine, files.write("other.json", R"({"sounds": {"b": {"file": "level.wav", "loop": true}}})")).value();
  engine.play("a");
  engine.play("b", {.volume = 2});
  EXPECT_FLOAT_EQ(level(), 0.75F);
  EXPECT_THAT(save(R"({"sounds": {"b": {"file": "tone.wav"}}})"), HasSubstr("another bank has this id"));
  unload_bank(engine, other);
  EXPECT_FLOAT_EQ(level(), 0.25F);
}

TEST_F(Reload, APlayingLoopFollowsItsPitchAndCurves) {
  const auto with = [](std::string_view keys) {
    return fmt::format(R"({{"sounds": {{"a": {{"file": "tone.wav", "loop": true{}}}}}}})", keys);
  };
  const auto expect_tone = [&](double pitch, double volume) {
    level();
    const Seconds from = engine.position(playing);
    level();
    EXPECT_NEAR((engine.position(playing) - from).count(), 0.05 * pitch, 1e-4);
    EXPECT_NEAR(peak(std::span(heard).last(2400)), 0.25 * kCentre * volume, 1e-3);
  };
  start(with(""));
  playing = engine.play("a", {.pitch = 0.5F});
  engine.set_parameter("rpm", 1);
  expect_tone(0.5, 1);
  EXPECT_EQ(save(with(R"(, "pitch": 2)")), "");
  expect_tone(1, 1);
  EXPECT_EQ(save(with(R"(, "curves": {"rpm": {"pitch": [[0, 1], [2, 2]], "volume": [[0, 1], [1, 0.5]]}})")), "");
  expect_tone(0.75, 0.5);
  engine.set_parameter("rpm", 2);
  expect_tone(1, 0.5);
  EXPECT_EQ(save(with(R"(, "low_pass": 220)")), "");
  expect_tone(0.5, std::sqrt(0.5));
  EXPECT_THAT(heard, HasNoClick());
}

TEST_F(Reload, ACurveForASendComesAndGoesInMidGlide) {
  const auto with = [](std::string_view curve) {
    return fmt::format(R"({{"sounds": {{"a": {{"layers": ["level.wav", "level.wav"], "loop": true, "volume": 0.5,
        "sends": {{"ui": 0.5}}, "curves": {{"x": {{{}}}}}}}}}}})",
                       curve);
  };
  start(with(""));
  engine.play("a");
  engine.set_parameter("x", 1, 200ms);
  EXPECT_FLOAT_EQ(level(), 0.375F);
  EXPECT_EQ(save(with(R"("sends": {"ui": [[0, 0], [1, 2]]})")), "");
  EXPECT_NEAR(level(), 0.5, 0.01);
  EXPECT_NEAR(level(), 0.625, 0.01);
  EXPECT_EQ(save(with("")), "");
  EXPECT_FLOAT_EQ(level(), 0.375F);
  EXPECT_THAT(heard, HasNoClick());
}

TEST_F(Reload, AVoiceThatHasNotBeenMixedYetKeepsAFileThatIsEditedOut) {
  const auto with = [](std::string_view file) {
    return fmt::format(R"({{"sounds": {{"a": {{"layers": ["level.wav", "{}"], "loop": true}}}}}})", file);
  };
  files.write_audio("other.wav", constant(0.125F, 0.1), 2);
  start(with("other.wav"));
  engine.play("a");
  while (engine.load_state(engine.find_sound("a")) != LoadState::kReady) std::this_thread::sleep_for(1ms);
  EXPECT_EQ(save(with("tone.wav")), "");
  EXPECT_FLOAT_EQ(level(), 0.375F);
}

TEST_F(Reload, APlayingLayerFollowsItsVolumeAndItsFile) {
  files.write_audio("other.wav", constant(0.125F, 0.1), 2);
  start(R"({"sounds": {"a": {"layers": ["level.wav", "other.wav"], "loop": true}}})");
  engine.play("a");
  EXPECT_FLOAT_EQ(level(), 0.375F);
  EXPECT_EQ(
      save(
          R"({"sounds": {"a": {"layers": ["level.wav", "tone.wav", {"file": "other.wav", "volume": 2}], "loop": true}}})"),
      "");
  EXPECT_FLOAT_EQ(level(), 0.5F);
  files.write_audio("draft.wav", constant(0.25F, 0.2), 2);
  EXPECT_EQ(publish("other.wav"), "");
  EXPECT_FLOAT_EQ(level(), 0.75F);
  EXPECT_THAT(heard, HasNoClick());
}

TEST_F(Reload, AChainOfEffectsIsAsTheFileSays) {
  const auto with = [](std::string_view bus) { return fmt::format(R"({{"buses": {{"ui": {{{}}}}}}})", bus); };
  const auto chain = [&] {
    std::string names;
    for (const EffectId effect : engine.effects(engine.bus("ui")))
      names += engine.info(effect).value_or(EffectInfo()).name + " ";
    return names;
  };
  start(with(R"("effects": [{"type": "low_pass"}, {"type": "delay"}])"));
  const std::vector<EffectId> before = engine.effects(engine.bus("ui"));
  EXPECT_EQ(save(with(R"("volume": 0.5, "effects": [{"type": "low_pass"}, {"type": "delay"}])")), "");
  EXPECT_EQ(engine.effects(engine.bus("ui")), before);
  EXPECT_EQ(save(with(R"("effects": [{"type": "high_pass"}, {"type": "delay"}, {"type": "low_pass"}])")), "");
  EXPECT_EQ(chain(), "high_pass delay low_pass ");
  EXPECT_EQ(save(with(R"("effects": [{"type": "delay"}, {"type": "low_pass"}])")), "");
  EXPECT_EQ(chain(), "delay low_pass ");
  unload_bank(engine, bank);
  start(with(R"("effects": [{"type": "delay"}])"));
  EXPECT_EQ(chain(), "delay ");
  EXPECT_EQ(save("{}"), "");
  EXPECT_EQ(chain(), "");
}

TEST_F(Reload, AnImpulseResponseIsWatchedToo) {
  files.write_audio("hall.wav", Samples{1}, 1);
  start(R"({"buses": {"sfx": {"effects": [{"type": "convolution", "file": "hall.wav", "mix": 1}]}},
            "sounds": {"a": {"file": "level.wav", "loop": true}}})");
  engine.play("a");
  EXPECT_NEAR(level(), 0.25, 1e-4);
  files.write_audio("draft.wav", Samples{0.25F, 0.25F}, 1);
  EXPECT_EQ(publish("hall.wav"), "");
  level();
  EXPECT_NEAR(level(), 0.125, 1e-4);
}

}  // namespace
}  // namespace sori::test

#include <fmt/core.h>
#include <rapidcheck.h>

#include <atomic>
#include <bit>
#include <filesystem>
#include <fstream>
#include <thread>

#include "engine/recording/verbs.hpp"
#include "random_game.hpp"
#include "replay_files.hpp"
#include "sori/bank.hpp"
#include "sori/builtin_effects.hpp"
#include "sori/song_clock.hpp"
#include "support/rig.hpp"

namespace sori::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

constexpr Frame kSameBits = -1;

// The first sample at which they differ.
Frame first_difference(const Samples& a, const Samples& b) {
  for (std::size_t i = 0; i < std::max(a.size(), b.size()); ++i) {
    if (i >= a.size() || i >= b.size() || std::bit_cast<int>(a[i]) != std::bit_cast<int>(b[i]))
      return static_cast<Frame>(i);
  }
  return kSameBits;
}

class Recording : public testing::Test {
 protected:
  Recording() { RandomGame::furnish(files); }

  void pull(Engine& engine, Frame frames) {
    heard.resize(heard.size() + frames * engine.channels());
    engine.render(std::span(heard).last(frames * engine.channels()));
  }

  void play_a_game(std::uint32_t seed, int pulls) {
    heard.clear();
    Engine engine({.output = seed % 4 == 0 ? Output::kOffline : Output::kManual,
                   .rate = seed % 3 == 0 ? 44'100 : 48'000,
                   .channels = seed % 5 == 0 ? 6 : 2,
                   .max_heard = seed % 2 == 0 ? 6 : 64,
                   .max_voices = seed % 7 == 0 ? 12 : 200,
                   .max_queued = seed % 11 == 0 ? 16 : 4096,
                   .log = [](auto...) {},
                   .record = true});
    RandomGame game(engine, files, seed);
    for (int i = 0; i < pulls; ++i) {
      for (int calls = game.below(9); calls > 0; --calls) game.call();
      pull(engine, 1 + game.below(900));
      if (game.below(4) == 0) engine.poll();
    }
    EXPECT_THAT(engine.save_recording(path).value(), IsEmpty());
  }

  TimelineFiles files;
  std::string path = files / "bug.json";
  Samples heard;
};

TEST_F(Recording, AnyGameIsReplayedBitForBit) {
  EXPECT_TRUE(rc::check([&] {
    const auto seed = *rc::gen::noShrink(rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<std::uint32_t>()));
    play_a_game(seed, 40);
    RC_ASSERT(peak(heard) > 0);
    RC_ASSERT(first_difference(mix_of(path, {}, 1 + static_cast<int>(seed % 2000)), heard) == kSameBits);
  }));
}

TEST_F(Recording, CallsThatRaceTheAudioThreadAreReplayed) {
  Engine engine({.output = Output::kManual, .log = [](auto...) {}, .record = true});
  std::atomic<int> calls = 0;
  {
    const std::jthread game_thread([&] {
      RandomGame game(engine, files, 5);
      for (; calls < 1500; ++calls) {
        game.call();
        while (engine.frame() < calls * 20) std::this_thread::yield();
      }
    });
    while (calls < 1500) engine.frame() < calls * 20 + 600 ? pull(engine, 100) : std::this_thread::yield();
  }
  ASSERT_TRUE(engine.save_recording(path));
  EXPECT_EQ(first_difference(mix_of(path), heard), kSameBits);
}

TEST_F(Recording, SeveralThreadsAndABankThatIsEditedAreReplayed) {
  Engine engine({.output = Output::kManual, .log = [](auto...) {}, .record = true});
  const auto write_bank = [&](int edit) {
    return files.write("live.json",
                       fmt::format(R"({{"sounds": {{"hum": {{"file": "tone.wav", "loop": true, "volume": 0.{0}}}}},
      "buses": {{"ui": {{"effects": {{"type": "reverb", "decay": {0}}}}}}}}}{1})",
                                   edit, std::string(edit, ' ')));
  };
  ASSERT_TRUE(load_bank(engine, write_bank(1), {.watch = true}));
  engine.play("hum", {.bus = engine.bus("ui")});
  {
    RandomGame one(engine, files, 1);
    RandomGame other(engine, files, 2);
    const auto play = [](const std::stop_token& stop, RandomGame* game) {
      for (int calls = 0; calls < 2000 && !stop.stop_requested(); ++calls) {
        game->call();
        std::this_thread::sleep_for(500us);
      }
    };
    const std::jthread threads[] = {std::jthread(play, &one), std::jthread(play, &other)};
    for (int edit = 2; edit < 4; ++edit) {
      write_bank(edit);
      for (bool taken = false; !taken; std::this_thread::sleep_for(2ms)) {
        pull(engine, 200);
        while (const auto news = engine.poll()) taken = taken || news->kind == Notification::Kind::kReloaded;
      }
    }
  }
  pull(engine, 2000);
  ASSERT_TRUE(engine.save_recording(path));
  EXPECT_EQ(first_difference(mix_of(path), heard), kSameBits);
}

TEST_F(Recording, HoldsUnderrunsAndLateLoads) {
  struct Stalling : FileSystem {
    Result<std::unique_ptr<Reader>> open(std::string_view name) override {
      stalled.wait(true);
      return native_file_system()->open(name);
    }
    std::atomic<bool> stalled = false;
  };
  const auto disk = std::make_shared<Stalling>();
  Engine engine({.output = Output::kManual, .files = disk, .record = true});
  const Sound stream = engine.load(files / "long.flac", {.hold = Hold::kStreamed}).value();
  const Sound late = engine.declare(files / "tone.wav");
  disk->stalled = true;
  engine.play(stream, {.loop = true});
  engine.play(late, {.loop = true});
  const Voice too_late = engine.play(late);
  pull(engine, 2 * kRate);
  disk->stalled = false;
  disk->stalled.notify_all();
  while (engine.load_state(late) != LoadState::kReady) std::this_thread::yield();
  pull(engine, kRate / 2);
  EXPECT_GT(engine.stats().stream_underruns, 0);
  EXPECT_EQ(engine.state(too_late), VoiceState::kStopped);
  ASSERT_TRUE(engine.save_recording(path));
  EXPECT_EQ(first_difference(mix_of(path), heard), kSameBits);
}

TEST_F(Recording, HoldsTheTempoThatADelayFollows) {
  Engine engine({.output = Output::kManual, .record = true});
  ASSERT_TRUE(engine.add_effect(engine.bus("sfx"), {.type = "delay", .values = {{"beats", 0.25F}}}));
  engine.song_clock().follow(engine.play(files / "tone.wav"), TempoMap::make({.bpm = 171}).value());
  pull(engine, kRate / 2);
  ASSERT_TRUE(engine.save_recording(path));
  EXPECT_THAT(bytes_of(path), HasSubstr(R"("tempo": 171)"));
  EXPECT_EQ(first_difference(mix_of(path), heard), kSameBits);
}

TEST_F(Recording, FlagsWhatItCannotHoldAndKeepsTheRest) {
  struct Untouched : Effect {
    void prepare(int, int) override {}
    void process(const EffectBlock&) override {}
  };
  Rig rig({.record = true});
  rig.engine.play(files / "level.wav");
  ASSERT_TRUE(rig.engine.add_effect(rig.engine.bus("ui"), std::make_unique<Untouched>(), {.name = "mine"}));
  const PcmQueue queue = PcmQueue::make({}).value();
  rig.engine.set_volume(rig.engine.play(queue), 0.5F);
  rig.play(constant(0, 0.1));
  heard = rig.run(50ms);
  EXPECT_THAT(rig.engine.save_recording(path).value(),
              UnorderedElementsAre(HasSubstr(R"(own effect "mine")"), HasSubstr("pushed"), HasSubstr("from memory")));
  std::vector<std::string> warnings;
  EXPECT_TRUE(mix_of(path, {.log = [&](auto, std::string_view text) { warnings.emplace_back(text); }}) == heard);
  EXPECT_THAT(warnings, testing::Each(HasSubstr("missing from this recording")));
  EXPECT_EQ(warnings.size(), 3);
}

TEST_F(Recording, MovesWithItsAudioAndSaysIfThatHasChanged) {
  std::filesystem::create_directory(files / "game");
  files.write_audio("game/a.wav", sine(440, 0.1), 1);
  Rig rig({.record = true});
  rig.engine.play(files / "game/a.wav");
  heard = rig.run(50ms);
  ASSERT_TRUE(rig.engine.save_recording(files / "game/bug.json"));
  std::filesystem::rename(files / "game", files / "moved");
  path = files / "moved/bug.json";
  EXPECT_EQ(first_difference(mix_of(path), heard), kSameBits);

  files.write_audio("moved/a.wav", sine(440, 0.2), 1);
  std::vector<std::string> warnings;
  mix_of(path, {.log = [&](auto, std::string_view text) { warnings.emplace_back(text); }});
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("a.wav is not as it was")));
  std::filesystem::remove(files / "moved/a.wav");
  EXPECT_THAT(message_of(Timeline::open(path, {.output = Output::kOffline})), HasSubstr("a.wav: No such file"));
}

TEST_F(Recording, AsAZipNeedsNoOtherFile) {
  if (!SORI_WITH_ZIP) GTEST_SKIP() << "this build has no libzip";
  const TempDir elsewhere;
  path = elsewhere / "bug.zip";
  play_a_game(8, 40);
  std::filesystem::remove_all(files / "");
  std::vector<std::string> warnings;
  const Samples mix = mix_of(path, {.log = [&](auto, std::string_view text) { warnings.emplace_back(text); }});
  EXPECT_EQ(first_difference(mix, heard), kSameBits);
  EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(Recording, NoticesOneChangedSampleOfAStreamAndAFileThatHasGone) {
  Samples audio = noise(std::size_t{3} * kRate, 1, 0.3F);
  files.write_audio("a.wav", audio, 1);
  Rig rig({.record = true});
  const Sound sound = rig.engine.load(files / "a.wav", {.hold = Hold::kStreamed}).value();
  rig.engine.play(sound);
  rig.engine.play(files / "tone.wav");
  rig.run(50ms);
  ASSERT_TRUE(rig.engine.save_recording(path));
  audio.back() = 0.5F;
  files.write_audio("edited.wav", audio, 1);
  // In place, since Windows does not let a file be replaced while it is streamed.
  std::ofstream(files / "a.wav", std::ios::binary | std::ios::in)
      << std::ifstream(files / "edited.wav", std::ios::binary).rdbuf();
  std::vector<std::string> warnings;
  mix_of(path, {.log = [&](auto, std::string_view text) { warnings.emplace_back(text); }});
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("a.wav is not as it was")));
  std::filesystem::remove(files / "tone.wav");
  EXPECT_THAT(rig.engine.save_recording(path).value(), ElementsAre(HasSubstr("tone.wav")));
}

TEST_F(Recording, FlagsAudioThatWasEditedAfterItPlayed) {
  Rig rig({.record = true});
  ASSERT_TRUE(
      load_bank(rig.engine, files.write("live.json", R"({"sounds": {"a": {"file": "tone.wav"}}})"), {.watch = true}));
  rig.engine.play("a");
  rig.run(1.1s);
  files.write_audio("tone.wav", sine(220, 0.5), 1);
  while (std::ranges::count(rig.notifications(), Notification::Kind::kReloaded, &Notification::kind) == 0) {
    std::this_thread::sleep_for(5ms);
  }
  EXPECT_THAT(rig.engine.save_recording(path).value(), ElementsAre(HasSubstr("tone.wav held before it was edited")));
}

TEST_F(Recording, HoldsAnEditOfCurvesThatPlay) {
  const auto bank = [&](std::string_view name, std::string_view keys) {
    return files.write(
        name, fmt::format(R"({{"sounds": {{"a": {{"layers": ["tone.wav", {{"file": "ramp.wav", {}}}]}}}}}})", keys));
  };
  Rig rig({.record = true});
  const std::string live = bank("live.json", R"("curves": {"x": {"volume": [[0, 1], [1, 0]]}})");
  ASSERT_TRUE(load_bank(rig.engine, live, {.watch = true}));
  rig.engine.set_parameter(rig.engine.play("a"), "x", 1, 300ms);
  heard = rig.run(100ms);
  std::filesystem::rename(
      bank("draft.json", R"("pan": 1, "volume": 2, "high_pass": 90, "curves": {"x": {"pitch": [[0, 1], [1, 3]]}})"),
      live);
  while (std::ranges::count(rig.notifications(), Notification::Kind::kReloaded, &Notification::kind) == 0) {
    std::this_thread::sleep_for(5ms);
  }
  std::ranges::copy(rig.run(300ms), std::back_inserter(heard));
  EXPECT_THAT(rig.engine.save_recording(path).value(), IsEmpty());
  EXPECT_THAT(bytes_of(path), HasSubstr("edit_layer"));
  EXPECT_EQ(first_difference(mix_of(path), heard), kSameBits);
}

TEST_F(Recording, TellsAnEmitterFromTheOneThatItReplacesInABatch) {
  Rig rig({.record = true});
  Emitter emitter = rig.engine.add_emitter();
  {
    const Batch together = rig.engine.batch();
    rig.engine.remove(emitter);
    emitter = rig.engine.add_emitter({1, 0, 0});
  }
  rig.engine.play(files / "tone.wav", {.loop = true, .emitter = emitter});
  heard = rig.run(1.2s);
  ASSERT_TRUE(rig.engine.save_recording(path));
  EXPECT_EQ(first_difference(mix_of(path), heard), kSameBits);
}

TEST_F(Recording, WithALineTakenOutOrRepeatedIsRenderedOrRefusedByPlace) {
  play_a_game(8, 30);
  const std::string whole = bytes_of(path);
  int rendered = 0;
  for (std::size_t line = whole.find("\n    {\"at\""), turn = 0; line < whole.rfind(",\n"); ++turn) {
    const std::size_t next = whole.find('\n', line + 1);
    const std::string edited = whole.substr(0, turn % 3 == 0 ? next : line) + whole.substr(turn % 3 == 0 ? line : next);
    line = next;
    if (turn % 2 == 0) continue;
    try {
      EXPECT_EQ(mix_of(files.write("edited.json", edited)).size(), heard.size());
      ++rendered;
    } catch (const std::runtime_error& error) {
      EXPECT_THAT(error.what(), HasSubstr("cues["));
    }
  }
  EXPECT_GT(rendered, 10);
}

TEST_F(Recording, RefusesACurveThatTheMixerCouldNotFollow) {
  const auto refusal = [&](std::string_view points) {
    const std::string text = fmt::format(
        R"({{"recording": {{}}, "length": 1, "cues": [{{"add_curves": "c", "curves": [{{"parameter": "x"{}}}]}}]}})",
        points);
    return message_of(Timeline::open(files.write("edited.json", text), {.output = Output::kOffline}));
  };
  EXPECT_THAT(refusal(""), HasSubstr(R"("points" is missing)"));
  EXPECT_THAT(refusal(R"(, "points": [])"), HasSubstr("from 1 to 256 points"));
  EXPECT_THAT(refusal(R"(, "points": [[1, 1], [1, 2]])"), HasSubstr("must go up"));
}

TEST_F(Recording, NeedsToBeAskedFor) {
  EXPECT_THAT(message_of(Rig().engine.save_recording(path)), HasSubstr("Config::record"));
}

TEST(RecordedVerbs, AreAllThatTheMixerHas) {
  for (int number = 0; number <= static_cast<int>(Verb::kSetZone); ++number) {
    const auto verb = static_cast<Verb>(number);
    const bool is_only_at_the_start = verb == Verb::kMakeListener || verb == Verb::kMakeMusicBus;
    // What was in a file before it was reloaded is gone.
    EXPECT_EQ(find_recorded_verb(verb) == nullptr, is_only_at_the_start || verb == Verb::kSwapClip) << number;
  }
}

}  // namespace
}  // namespace sori::test

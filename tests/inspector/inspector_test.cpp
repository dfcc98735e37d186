#include "sori/inspector.hpp"

#include <fmt/core.h>
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <atomic>
#include <thread>

#include "sori/bank.hpp"
#include "support/memory_cap.hpp"
#include "support/rig.hpp"
#include "support/timeline_files.hpp"
#include "support/trap.hpp"

namespace sori::test {
namespace {

using testing::ElementsAre;
using testing::FieldsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

struct Inspected : Rig {
  explicit Inspected(Config config = {}) : Rig(std::move(config)) {
    files.write_audio("flat.wav", constant(0.25F, 2), 2);
    bank = load_bank(engine, files.write("bank.json", R"({
      "buses": {"steps": {"parent": "sfx"}, "dialogue": {}, "music": {"duck": {"by": "dialogue", "volume": 0.5}}},
      "sounds": {
        "flat": {"file": "flat.wav", "loop": true, "tags": ["b", "a"]},
        "cool": {"file": "tone.wav", "cooldown": 1, "tags": ["a"]},
        "step": {"switch": "surface", "bus": "steps", "cases": {"stone": "tone.wav", "grass": "ramp.wav"}},
        "slide": {"switch": "surface", "cases": {"ice": "tone.wav", "grass": "ramp.wav"}},
        "motor": {"layers": ["flat.wav", "tone.wav"], "loop": true, "curves": {"rpm": {"blend": [900, 3000]}}},
        "whine": {"file": "tone.wav", "curves": {"rpm": {"pitch": [[2000, 1], [6000, 2]]}}}},
      "playlists": {"radio": {"sounds": ["flat", "cool"]}},
      "snapshots": {"hush": {"buses": {"sfx": {"volume": 0.5}}}, "calm": {"buses": {"sfx": {"volume": 0.25}}}},
      "scenes": {"town": {"snapshot": "calm"}, "cave": {}}})"))
               .value();
  }

  std::string id(Sound sound) const { return inspector.status(sound).value_or(SoundStatus{}).id; }

  TimelineFiles files;
  Bank bank;
  Inspector inspector{engine};
};

TEST(Inspector, ListsTheBusesAsATree) {
  Inspected game;
  std::vector<std::string> names;
  for (const BusStatus& bus : game.inspector.buses()) {
    names.push_back(bus.name);
    EXPECT_EQ(bus.bus, game.engine.bus(bus.name));
    EXPECT_EQ(bus.parent, bus.name == "master" ? Bus{} : game.engine.bus(bus.name == "steps" ? "sfx" : "master"));
  }
  EXPECT_THAT(names, ElementsAre("master", "dialogue", "music", "sfx", "steps", "ui"));
}

TEST(Inspector, ListsTheSoundsButNotTheFilesInsideThem) {
  Inspected game;
  EXPECT_EQ(game.inspector.sounds().size(), game.bank.sounds.size());
  const Sound step = game.engine.find_sound("step");
  EXPECT_THAT(game.inspector.status(step).value(),
              FieldsAre("step", HasSubstr("tone.wav"), LoadState::kIdle, game.engine.bus("steps")));
  game.engine.preload(step);
  game.run(10ms);
  EXPECT_STREQ(to_string(game.inspector.status(step).value().state), "ready");
  EXPECT_EQ(game.inspector.status(game.engine.find_sound("flat")).value().bus, game.engine.bus("sfx"));
  EXPECT_THAT(game.inspector.tags(),
              ElementsAre(FieldsAre(game.engine.tag("a"), "a", 2), FieldsAre(game.engine.tag("b"), "b", 1)));

  unload_bank(game.engine, game.bank);
  EXPECT_THAT(game.inspector.sounds(), IsEmpty());
  EXPECT_FALSE(game.inspector.status(step));
}

TEST(Inspector, ListsParametersAndSwitchesWithThoseThatNothingFollows) {
  Inspected game;
  game.engine.set_parameter("rpm", 1200);
  game.engine.set_parameter("rmp", 7);
  game.engine.set_switch("surface", "ice");
  game.engine.set_switch("surfce", "mud");
  EXPECT_THAT(game.inspector.parameters(),
              ElementsAre(FieldsAre("rmp", 7, 0, 0, false), FieldsAre("rpm", 1200, 900, 6000, true)));
  EXPECT_THAT(game.inspector.switches(), ElementsAre(FieldsAre("surface", "ice", ElementsAre("grass", "ice", "stone")),
                                                     FieldsAre("surfce", "mud", IsEmpty())));
}

TEST(Inspector, ListsTheMixStatesAndWhichAreOn) {
  Inspected game;
  EXPECT_THAT(game.inspector.playlists(), ElementsAre("radio"));
  EXPECT_THAT(game.inspector.snapshots(), ElementsAre(FieldsAre("calm", false), FieldsAre("hush", false)));
  ASSERT_TRUE(game.engine.enter_scene("town"));
  ASSERT_TRUE(game.engine.start_snapshot("hush"));
  EXPECT_THAT(game.inspector.snapshots(), ElementsAre(FieldsAre("calm", true), FieldsAre("hush", true)));
  EXPECT_THAT(game.inspector.scenes(), ElementsAre(FieldsAre("cave", false), FieldsAre("town", true)));
  EXPECT_EQ(game.inspector.buses()[3].snapshot_volume, 0.125F);
}

TEST(Inspector, ListsEachVoiceWithItsStateAndFate) {
  Inspected game({.max_heard = 3});
  Engine& engine = game.engine;
  const Voice motor = engine.play("motor", {.priority = 1});
  const Voice paused = engine.play("flat", {.from = 0.5s, .bus = engine.bus("ui")});
  const Voice far = engine.play("flat", {.position = Vec3{50, 0, 0}, .spatial = Spatial{.max_distance = 10}});
  const Voice later = engine.play("flat", {.at = 10 * kRate});
  engine.pause(paused);
  engine.stop(engine.play("flat"));
  game.run(100ms);
  const Sound flat = engine.find_sound("flat");
  const Bus sfx = engine.bus("sfx");
  EXPECT_THAT(game.inspector.voices(),
              UnorderedElementsAre(
                  FieldsAre(motor, engine.find_sound("motor"), sfx, VoiceState::kPlaying, Fate::kHeard, 100ms, 1),
                  FieldsAre(paused, flat, engine.bus("ui"), VoiceState::kPaused, Fate::kPaused, 500ms, 0),
                  FieldsAre(far, flat, sfx, VoiceState::kVirtual, Fate::kOutOfRange, 100ms, 0),
                  FieldsAre(later, flat, sfx, VoiceState::kPending, Fate::kScheduled, 0s, 0)));
}

TEST(Inspector, AVoicesGainIsWhatComesOut) {
  Inspected game;
  Engine& engine = game.engine;
  const Voice voice = engine.play("flat", {.volume = 0.8F, .bus = engine.bus("music")});
  engine.play(game.load(constant(0, 1)), {.loop = true, .bus = engine.bus("dialogue")});
  engine.set_volume(engine.tag("a"), 0.9F);
  const Meter gives_the_bus_a_buffer = engine.meter(engine.bus("music"));
  engine.set_volume(engine.bus("music"), 0.1F, 2s);
  for (int i = 0; i < 5; ++i) {
    const float out = game.left(300ms).back();
    const std::vector<VoiceStatus> voices = game.inspector.voices();
    EXPECT_NEAR(std::ranges::find(voices, voice, &VoiceStatus::voice)->gain, out / 0.25F, 0.005);
  }
}

TEST(Inspector, AVoicesGainCountsDistanceAndLayers) {
  Inspected game;
  game.engine.set_parameter("rpm", 2000);
  game.engine.play("motor", {.position = Vec3{0, 0, -4}});
  game.run(100ms);
  EXPECT_NEAR(game.inspector.voices().at(0).gain, 0.25, 1e-4);
}

TEST(Inspector, TellsWhatBecameOfEveryPlayEvenBeforeItExisted) {
  Inspected game;
  Engine& engine = game.engine;
  engine.play("cool");
  engine.play("cool");
  game.run(50ms);
  engine.play("coool");
  engine.play("step", {.volume = -1});
  engine.play(Sound{});
  const Voice motor = engine.play("motor");
  engine.stop(motor, kDeclick, engine.frame() + kRate / 10);
  game.run(2s);

  const std::vector<PastPlay> plays = Inspector(engine).past_plays();
  std::vector<std::string> lines;
  lines.reserve(plays.size());
  for (const PastPlay& play : plays)
    lines.push_back(fmt::format("{}: {} {}", game.id(play.sound), to_string(play.fate), play.refusal));
  EXPECT_THAT(lines, UnorderedElementsAre("cool: cooldown ", HasSubstr("no sound has the id \"coool\""),
                                          HasSubstr("step: unknown volume"), HasSubstr("handle is empty"),
                                          "motor: heard ", "cool: heard "));
  EXPECT_TRUE(std::ranges::is_sorted(plays, {}, &PastPlay::number));
  EXPECT_THAT(game.inspector.past_plays(plays.back().number), IsEmpty());
}

RC_GTEST_PROP(Inspector, ReadingAtAnyMomentsGivesEachPlayOnce, (const std::vector<std::uint8_t>& steps)) {
  Rig rig({.max_voices = 256});
  const Sound blip = rig.load(constant(0.01F, 0.002));
  const Inspector inspector(rig.engine);
  std::uint64_t plays = 0;
  std::uint64_t seen = 0;
  const auto read = [&] {
    for (const PastPlay& play : inspector.past_plays(seen)) RC_ASSERT(play.number == ++seen);
  };
  for (const std::uint8_t step : steps) {
    if (step % 4 < 2) rig.engine.play(step % 4 == 0 ? blip : Sound{}), ++plays;
    if (step % 4 == 2) rig.run(3ms);
    if (step % 4 == 3) read();
  }
  rig.run(20ms);
  read();
  RC_ASSERT(seen == plays);
}

TEST(Inspector, KeepsTheLatestOfAFloodAndListsACrowd) {
  Rig rig({.max_heard = 8, .max_voices = 20'000});
  const Sound blip = rig.load(constant(0.001F, 0.02), {}, {.settings = {.overlap_gain = 1}});
  const Inspector inspector(rig.engine);
  for (int i = 0; i < 17'000; ++i) rig.engine.play(blip);
  rig.run(5ms);
  EXPECT_EQ(inspector.voices().size(), 17'000);
  rig.run(50ms);
  EXPECT_THAT(inspector.voices(), IsEmpty());
  const MemoryCap cap(32);
  for (int i = 0; i < 1000; ++i) rig.engine.play(Sound{});
  const std::vector<PastPlay> plays = inspector.past_plays();
  ASSERT_EQ(plays.size(), 16'384 + 256);
  EXPECT_EQ(plays.front().number, 17'000 - 16'384 + 1);
  EXPECT_EQ(plays.back().number, 18'000);
}

TEST(Inspector, NeitherChangesTheMixNorMakesTheAudioThreadWait) {
  const auto mix = [](bool inspected) {
    Rig rig({.output = Output::kManual});
    const auto inspector = inspected ? std::optional(Inspector(rig.engine)) : std::nullopt;
    rig.play(sine(440, 1), {.position = Vec3{1, 0, -2}});
    std::atomic<bool> done = false;
    const std::jthread reader([&] {
      while (inspector && !done) EXPECT_EQ(inspector->voices().size(), 1);
    });
    Samples out(kRate);
    const auto render = [&] { rig.engine.render(out); };
    if (trap_available()) {
      EXPECT_EQ(first_forbidden_call(render), "");
    } else {
      render();
    }
    done = true;
    return out;
  };
  EXPECT_EQ(max_difference(mix(true), mix(false)), 0);
}

}  // namespace
}  // namespace sori::test

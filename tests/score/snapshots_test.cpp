#include <rapidcheck.h>

#include "bank/timeline_rig.hpp"
#include "score/score_rig.hpp"
#include "sori/builtin_effects.hpp"

namespace sori::test {
namespace {

class Snapshots : public ScoreRig {
 protected:
  Snapshots() {
    EXPECT_TRUE(engine.set_snapshot("water", {.fade = 100ms, .effects = {{sfx, "low_pass", "frequency", 200}}}));
    EXPECT_TRUE(engine.set_snapshot("menu", {.fade = 0s, .effects = {{sfx, "low_pass", "frequency", 900}}}));
    EXPECT_TRUE(engine.set_snapshot("echo", {.fade = 100ms, .sends = {{sfx, cave, 1}}}));
  }

  float frequency() const { return engine.effect_value(filter, "frequency"); }

  const Bus sfx = engine.bus("sfx");
  const Bus cave = *engine.add_bus("cave");
  const EffectId filter =
      *engine.add_effect(sfx, {.type = "low_pass", .values = {{"frequency", 9000}}}, {.bypassed = true});
};

TEST_F(Snapshots, FadeASendInAndBackToWhatTheGameSetMeanwhile) {
  engine.play("town");
  ASSERT_TRUE(engine.start_snapshot("echo", {}, 1000));
  ASSERT_TRUE(engine.set_send(sfx, cave, 0.5F, kDeclick, 10'000));
  ASSERT_TRUE(engine.stop_snapshot("echo", {}, 20'000));
  const Samples mix = rig.left(1s);
  EXPECT_EQ(mix[1000], kTown);
  EXPECT_NEAR(mix[1000 + 2400], kTown * 1.5, 1e-4);
  EXPECT_EQ(mix[19'000], kTown * 2);
  EXPECT_EQ(mix[30'000], kTown * 1.5);
  EXPECT_THAT(mix, HasNoClick());
}

TEST_F(Snapshots, TheGamesOwnCountBeforeAScenes) {
  ASSERT_TRUE(engine.set_scene("lake", {.snapshot = "water"}));
  ASSERT_TRUE(engine.start_snapshot("menu"));
  ASSERT_TRUE(engine.enter_scene("lake"));
  EXPECT_EQ(frequency(), 900);
  ASSERT_TRUE(engine.stop_snapshot("menu"));
  EXPECT_EQ(frequency(), 200);
}

TEST_F(Snapshots, HoldAnEffectThatTakesOverTheName) {
  ASSERT_TRUE(engine.start_snapshot("water"));
  engine.remove_effect(filter);
  const EffectId next = *engine.add_effect(sfx, {.type = "low_pass", .values = {{"frequency", 5000}}});
  EXPECT_EQ(engine.effect_value(next, "frequency"), 200);
  ASSERT_TRUE(engine.stop_snapshot("water"));
  EXPECT_EQ(engine.effect_value(next, "frequency"), 5000);
}

TEST_F(Snapshots, TheLatestStartedCountsAndTheGamesValueComesBack) {
  EXPECT_TRUE(rc::check([&](const std::vector<std::uint8_t>& calls) {
    RC_ASSERT(engine.stop_snapshot("water").has_value());
    RC_ASSERT(engine.stop_snapshot("menu").has_value());
    std::vector<float> stack{frequency()};
    for (const int call : calls) {
      const auto [name, value] = call % 2 == 0 ? std::pair("water", 200.0F) : std::pair("menu", 900.0F);
      if (call % 3 == 0) {
        engine.set_effect(filter, "frequency", stack.front() = static_cast<float>(1000 + call));
      } else if (call % 3 == 1) {
        RC_ASSERT(engine.start_snapshot(name).has_value());
        if (std::ranges::count(stack, value) == 0) stack.push_back(value);
      } else {
        RC_ASSERT(engine.stop_snapshot(name).has_value());
        std::erase(stack, value);
      }
      rig.run_frames(call);
      RC_ASSERT(frequency() == stack.back());
    }
  }));
}

TEST_F(Snapshots, RefuseWhatIsNotThere) {
  EXPECT_FALSE(engine.set_snapshot("a", {.effects = {{cave, "low_pass", "frequency", 200}}}));
  EXPECT_FALSE(engine.set_snapshot("a", {.effects = {{sfx, "low_pass", "freq", 200}}}));
  EXPECT_FALSE(engine.set_snapshot("a", {.effects = {{sfx, "low_pass", "frequency", -1}}}));
  EXPECT_FALSE(engine.set_snapshot("a", {.sends = {{sfx, {}, 1}}}));
  EXPECT_FALSE(engine.start_snapshot("a"));
}

using SnapshotFiles = TimelineRig;

TEST_F(SnapshotFiles, UnderwaterMufflesABusAndLeavesNoTrace) {
  const char* keys = R"("length": 1, "bank": {
    "buses": {"sfx": {"effects": [{"type": "low_pass", "frequency": 20000, "bypass": true}]}},
    "snapshots": {"water": {"fade": 0.1, "buses": {"sfx": {"effects": {"low_pass": {"frequency": 440, "bypass": false}}}}}}},)";
  const char* cues = R"({"play": "tone.wav"}, {"at": 0.1, "snapshot": "water"}, {"at": 0.6, "stop_snapshot": "water"})";
  const Samples mix = channel(render(cues, keys).mix, 0, 2);
  const Samples dry = channel(render(R"({"play": "tone.wav"})", keys).mix, 0, 2);
  EXPECT_EQ(max_difference(std::span(mix).first(4800), std::span(dry).first(4800)), 0);
  EXPECT_NEAR(peak(std::span(mix).subspan(14'400, 9600)), peak(dry) * kCentre, 1e-3);
  EXPECT_EQ(max_difference(std::span(mix).last(9600), std::span(dry).last(9600)), 0);
  EXPECT_THAT(mix, HasNoClick());
  EXPECT_THAT(channel(render(cues, keys, 37).mix, 0, 2), Follows(mix, 0));
}

TEST_F(SnapshotFiles, MistakesAreNamed) {
  const std::pair<const char*, const char*> states[] = {
      {R"("sfx": {"effects": {"lowpass": {}}})", R"(no effect named "lowpass"; it has "low_pass")"},
      {R"("ui": {"effects": {"low_pass": {}}})", "add one"},
      {R"("sfx": {"effects": {"low_pass": {"frequncy": 1}}})", R"(did you mean "frequency")"},
      {R"("master": {"sends": {"sfx": 1}})", "cycle"}};
  for (const auto& [state, cause] : states) {
    const std::string keys = fmt::format(
        R"("bank": {{"buses": {{"sfx": {{"effects": {{"type": "low_pass"}}}}}}, "snapshots": {{"a": {{"buses": {{{}}}}}}}}},)",
        state);
    EXPECT_THAT(attempt("", keys).error, testing::HasSubstr(cause));
  }
}

}  // namespace
}  // namespace sori::test

// The keys of banks and timelines for effects, sends and zones.

#include "bank/timeline_rig.hpp"
#include "sori/bank.hpp"
#include "sori/builtin_effects.hpp"
#include "support/rig.hpp"

namespace sori::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

class RoutingKeys : public TimelineRig {
 protected:
  RoutingKeys() {
    files.write_audio("half.wav", Samples{0.5F}, 1);
    files.write_audio("click.wav", Samples{0.5F, 0.5F}, 2);
  }

  Result<Bank> load(std::string_view text) { return load_bank(rig.engine, files.write("bank.json", text)); }
  std::string problems(std::string_view text) {
    const auto bank = load(text);
    return bank ? "" : bank.error().message;
  }
  std::vector<std::string> names(std::string_view bus) const {
    std::vector<std::string> found;
    for (const EffectId effect : rig.engine.effects(rig.engine.bus(bus)))
      found.push_back(rig.engine.info(effect)->name);
    return found;
  }

  /// Its bus "wet" halves what it gets, and "other" leaves it alone.
  static constexpr std::string_view kBank = R"("bank": {"buses": {"other": {},
      "wet": {"effects": [{"type": "convolution", "file": "half.wav", "mix": 1}]}},
      "sounds": {"sent": {"file": "level.wav", "sends": {"wet": 0.5}}}},)";

  Rig rig;
};

TEST_F(RoutingKeys, ABankBuildsItsChainsInOrder) {
  ASSERT_EQ(problems(R"({"buses": {"music": {"effects": [
      {"type": "low_pass", "frequency": 3000}, {"type": "low_pass", "bypass": true},
      {"type": "compressor", "name": "duck", "side_chain": "speech"},
      {"type": "reverb", "preset": "cave", "decay": 2.5}, {"type": "delay", "ping_pong": true}]}, "speech": {}}})"),
            "");
  EXPECT_THAT(names("music"), ElementsAre("low_pass", "low_pass_2", "duck", "reverb", "delay"));
  const std::vector<EffectId> chain = rig.engine.effects(rig.engine.bus("music"));
  EXPECT_EQ(rig.engine.effect_value(chain[0], "frequency"), 3000);
  EXPECT_FALSE(rig.engine.info(chain[0])->bypassed);
  EXPECT_TRUE(rig.engine.info(chain[1])->bypassed);
  EXPECT_EQ(rig.engine.info(chain[2])->side_chain, rig.engine.bus("speech"));
  EXPECT_EQ(rig.engine.effect_value(chain[3], "decay"), 2.5F);
  EXPECT_EQ(rig.engine.effect_value(chain[4], "ping_pong"), 1);
}

TEST_F(RoutingKeys, EveryParameterTakesBothEndsOfItsRangeAsTyped) {
  for (const EffectType& type : effect_types()) {
    for (const auto end : {&Parameter::min, &Parameter::max}) {
      std::string keys = type.needs_file ? R"(, "file": "half.wav")" : "";
      for (const Parameter& parameter : type.parameters)
        keys += fmt::format(R"(, "{}": {})", parameter.name, parameter.*end);
      EXPECT_EQ(
          problems(fmt::format(R"({{"buses": {{"sfx": {{"effects": [{{"type": "{}"{}}}]}}}}}})", type.name, keys)), "");
    }
  }
}

TEST_F(RoutingKeys, LoadingAgainReplacesEffectsAndARefusedBankChangesNothing) {
  const auto bank = [](std::string_view file, double volume) {
    return fmt::format(R"({{"buses": {{"sfx": {{"effects": [{{"type": "convolution", "file": "half.wav", "mix": 1,
        "volume": {}}}, {{"type": "convolution", "file": "{}", "mix": 1}}]}}}}}})",
                       volume, file);
  };
  ASSERT_EQ(problems(bank("half.wav", 1)), "");
  rig.engine.play(files / "level.wav");
  Samples out = rig.left(100ms);
  EXPECT_NEAR(out.front(), 0.0625, 1e-6);
  files.write("broken.wav", "not audio");
  EXPECT_THAT(problems(bank("broken.wav", 0)), AllOf(HasSubstr("buses.sfx.effects[1]"), HasSubstr("broken.wav")));
  EXPECT_THAT(rig.left(100ms), testing::Each(testing::FloatNear(0.0625F, 1e-6F)));
  ASSERT_EQ(problems(bank("half.wav", 2)), "");
  out = rig.left(100ms);
  EXPECT_THAT(out, HasNoClick());
  EXPECT_NEAR(out.back(), 0.125, 1e-6);
  EXPECT_THAT(names("sfx"), ElementsAre("convolution", "convolution_2"));
}

TEST_F(RoutingKeys, ABanksSoundsAndBusesSend) {
  ASSERT_EQ(problems(R"({"buses": {"a": {"sends": {"b": 2}}, "b": {}},
      "sounds": {"s": {"file": "level.wav", "sends": {"a": 0.5}}}})"),
            "");
  rig.engine.play("s");
  EXPECT_THAT(rig.left(10ms), testing::Each(0.25F + 0.125F + 0.25F));
}

TEST_F(RoutingKeys, ASendThatTheEngineWouldRefuseIsAProblemOfTheBank) {
  EXPECT_THAT(problems(R"({"sounds": {"s": {"file": "level.wav", "sends": {"ui": 1001}}}})"),
              HasSubstr("sounds.s.sends.ui: 1001 is out of range: it must be from 0 to 1000"));
  EXPECT_EQ(problems(R"({"sounds": {"s": {"file": "level.wav", "sends": {"ui": 1000}}}})"), "");
  EXPECT_THAT(rig.log(), testing::IsEmpty());
}

TEST_F(RoutingKeys, AZoneSendsUntilItsBankIsUnloaded) {
  const Bank bank = load(R"({"buses": {"cave": {}}, "zones": {
      "here": {"bus": "cave", "level": 0.5, "size": [4, 4, 4]},
      "far": {"bus": "cave", "position": [90, 0, 0], "radius": 5, "edge": 1}}})")
                        .value();
  Meter cave = rig.engine.meter(rig.engine.bus("cave"));
  Meter sfx = rig.engine.meter(rig.engine.bus("sfx"));
  rig.play(constant(0.5F, 1), {.position = Vec3{0, 0, -1}});
  rig.run(400ms);
  EXPECT_NEAR(cave.levels().rms / sfx.levels().rms, 0.5, 1e-3);
  unload_bank(rig.engine, bank);
  rig.run(500ms);
  EXPECT_EQ(cave.levels().rms, 0);
}

TEST_F(RoutingKeys, MistakesInABankAreLocatedAndExplained) {
  const std::pair<const char*, const char*> mistakes[] = {
      {R"("effects": [{"type": "revreb", "decay": 1}])",
       R"(effects[0].type: no effect type named "revreb" (did you mean "reverb"?))"},
      {R"("effects": [{"type": "zzz"}])", R"(there are "low_pass")"},
      {R"("effects": [{"decay": 1}])", R"("type" is missing)"},
      {R"("effects": [{"type": "reverb", "decya": 1}])", R"((did you mean "decay"?))"},
      {R"("effects": [{"type": "reverb", "mix": 2}])", "effects[0].mix: "},
      {R"("effects": [{"type": "reverb", "preset": "hal"}])", R"((did you mean "hall"?))"},
      {R"("effects": [{"type": "reverb", "side_chain": "ui"}])", R"(unknown key "side_chain")"},
      {R"("effects": [{"type": "convolution", "file": "no.wav"}])", "no.wav"},
      {R"("effects": [{"type": "eq", "name": "x"}, {"type": "delay", "name": "x"}])",
       R"(effects[1]: the bus has an effect named "x")"},
      {R"("effects": [3])", "expected an object"},
      {R"("sends": {"musci": 1})", R"(sends.musci: no bus named "musci" (did you mean "music"?))"},
      {R"("sends": {"ui": -1})", "sends.ui: "},
      {R"("sends": {"cave": 1})", R"(cycle: "cave" sends to "cave")"},
  };
  for (const auto& [keys, message] : mistakes) {
    const std::string error = problems(fmt::format(R"({{"buses": {{"cave": {{{}}}}}}})", keys));
    EXPECT_THAT(error, AllOf(HasSubstr("bank.json:1: buses.cave."), HasSubstr(message), testing::Not(HasSubstr("\n"))));
  }
  EXPECT_THAT(problems(R"({"zones": {"z": {"bus": "ui"}}})"), HasSubstr(R"(zones.z: give "size")"));
  EXPECT_THAT(problems(R"({"zones": {"z": {"bus": "ui", "size": [1, 2]}}})"),
              HasSubstr("zones.z.size: expected three"));
  EXPECT_THAT(problems(R"({"zones": {"z": {"bus": "ui", "radius": 1, "edge": 0}}})"),
              HasSubstr("zones.z.edge: 0 is out of range"));
}

TEST_F(RoutingKeys, ACycleIsNamedWhateverItIsMadeOf) {
  EXPECT_THAT(problems(R"({"buses": {"a": {"sends": {"b": 1}, "effects": [{"type": "compressor", "side_chain": "sfx"}]},
      "b": {"parent": "sfx"}}})"),
              HasSubstr(R"(cycle: "sfx" is a side chain of "a", which sends to "b", which is under "sfx")"));
  rig.engine.set_send(rig.engine.bus("ui"), rig.engine.bus("music"), 1).value();
  EXPECT_THAT(problems(R"({"buses": {"music": {"sends": {"ui": 1}, "effects": [{"type": "eq"}]}}})"),
              AllOf(HasSubstr("buses.music.sends.ui"), HasSubstr("cycle")));
  EXPECT_TRUE(names("music").empty());
  EXPECT_THAT(
      attempt(R"({"set": "bus:ui", "sends": {"sfx": 1}}, {"at": 1, "set": "bus:sfx", "sends": {"ui": 1}})").error,
      HasSubstr(R"(cycle: "sfx" sends to "ui", which sends to "sfx")"));
}

TEST_F(RoutingKeys, CuesSendFromSoundsVoicesAndBuses) {
  const Rendered out = render(R"({"play": "sent", "as": "s"},
      {"at": 0.1, "set": "s", "sends": {"wet": 0, "other": 1}, "fade": 0.1},
      {"at": 0.3, "set": "bus:other", "sends": {"wet": 1}},
      {"at": 0.4, "unload": "sent"}, {"at": 0.5, "play": "sent"}, {"at": 0.6, "stop": "bus:sfx"},
      {"at": 0.7, "play": "level.wav", "sends": {"wet": 2}})",
                              kBank);
  EXPECT_NEAR(out.at(0), 0.3125, 1e-6);
  EXPECT_NEAR(out.at(0.15), (0.3125 + 0.5) / 2, 1e-4);
  EXPECT_NEAR(out.at(0.35), 0.625, 1e-6);
  EXPECT_NEAR(out.at(0.5), 0.3125, 1e-6);
  EXPECT_NEAR(out.at(0.7), 0.5, 1e-6);
}

TEST_F(RoutingKeys, CuesAddChangeBypassAndRemoveEffectsAtAnyBlockSize) {
  constexpr std::string_view kCues = R"({"at": 0.7, "remove_effect": "wet/convolution"},
      {"play": "level.wav", "bus": "wet"},
      {"at": 0.1, "set_effect": "wet/convolution", "volume": 4, "fade": 0.05},
      {"at": 0.3, "set_effect": "wet/cap", "bypass": true},
      {"at": 0.2, "add_effect": "wet", "type": "limiter", "name": "cap", "ceiling": 0.125, "position": 0},
      {"at": 0.4, "remove_effect": "wet/cap"},
      {"at": 0.5, "add_effect": "bus:wet", "type": "limiter", "name": "cap", "ceiling": 0.125})";
  const Rendered out = render(kCues, kBank);
  EXPECT_NEAR(out.at(0.1), 0.125, 1e-6);
  EXPECT_NEAR(out.at(0.2), 0.5, 1e-6);
  EXPECT_NEAR(out.at(0.29), 0.25, 0.01);
  EXPECT_NEAR(out.at(0.39), 0.5, 1e-6);
  EXPECT_NEAR(out.at(0.6), 0.125, 0.005);
  for (const int block : {1, 333, 100'000}) EXPECT_EQ(render(kCues, kBank, block).mix, out.mix) << block;
}

TEST_F(RoutingKeys, MistakesInEffectCuesAreLocatedAndExplained) {
  files.write("broken.wav", "not audio");
  const std::pair<const char*, const char*> mistakes[] = {
      {R"({"set_effect": "convolution", "mix": 1})", R"(such as "cave/reverb")"},
      {R"({"set_effect": "wet/convolutoin", "mix": 1})", R"((did you mean "convolution"?))"},
      {R"({"set_effect": "wet/echo", "mix": 1})", R"(it has "convolution")"},
      {R"({"set_effect": "wet/convolution", "decay": 1})", R"(unknown key "decay")"},
      {R"({"set_effect": "wet/convolution"})", "it sets nothing"},
      {R"({"at": 2, "remove_effect": "wet/convolution"}, {"at": 1, "remove_effect": "wet/convolution"})",
       "at that time"},
      {R"({"add_effect": "wet", "type": "convolution", "file": "half.wav"})", R"(another "name")"},
      {R"({"add_effect": "wet", "type": "eq", "position": 2})", "position"},
      {R"({"add_effect": "sfx", "type": "convolution", "file": "broken.wav"})", "broken.wav"},
      {R"({"add_effect": "sfx", "type": "compressor", "side_chain": "master"})", "cycle"},
  };
  for (const auto& [cues, message] : mistakes) {
    EXPECT_THAT(attempt(cues, kBank).error, AllOf(HasSubstr("cues[0]"), HasSubstr(message)));
  }
}

TEST_F(RoutingKeys, ATimelineWithNoLengthEndsWhenItsTailHas) {
  constexpr std::string_view kCues = R"({"play": "click.wav"},
      {"add_effect": "sfx", "type": "delay", "time": 0.5, "feedback": 0.1, "mix": 0.5})";
  const Rendered out = render(kCues);
  EXPECT_GT(out.frames(), 2 * kRate);
  EXPECT_GE(peak(std::span(out.mix).last(2 * kEffectFrames)), 1e-6);
  EXPECT_LT(peak(std::span(out.mix).last(kRate)), 1e-4);
  for (const int block : {77, 1 << 20}) EXPECT_EQ(render(kCues, "", block).mix, out.mix) << block;
}

}  // namespace
}  // namespace sori::test

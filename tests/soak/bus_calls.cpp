// Calls about buses: sends, effects, meters, taps and recorders.
#include <fmt/core.h>

#include <cmath>
#include <limits>

#include "player.hpp"
#include "sori/builtin_effects.hpp"

namespace sori::soak {
namespace {

// The engine must bypass it if its gain is not finite.
class Gain final : public Effect {
 public:
  explicit Gain(Player& p) : lent_(p.game.lent), gain_(p.dice.one_in(10) ? p.dice.bad() : 1) {}

  std::span<const Parameter> parameters() const override { return kParameters; }
  void prepare(int, int) override {}
  void process(const EffectBlock& block) override { block.samples[0] *= std::isfinite(gain_) ? block.from[0] : gain_; }

 private:
  static constexpr std::array kParameters{Parameter{"mix", 1}};

  std::shared_ptr<int> lent_;
  float gain_;
};

float value_for(Player& p, float min, float max) {
  return p.dice.one_in(5) ? p.dice.any({min, max}) : p.dice.real(min, p.dice.between(min, max));
}

BuiltinEffect builtin_effect(Player& p, const EffectType& type) {
  BuiltinEffect effect{.type = std::string(type.name)};
  if (!type.presets.empty()) effect.preset = p.dice.any(type.presets).name;
  if (type.needs_file) effect.file = p.dice.one_in(3) ? p.path() : p.game.files / "room.wav";
  for (const Parameter& parameter : type.parameters) {
    if (p.dice.one_in(3)) {
      effect.values.push_back({std::string(parameter.name), value_for(p, parameter.min, parameter.max)});
    }
  }
  return effect;
}

void add_effect(Player& p) {
  const EffectType& type = p.dice.any(effect_types());
  EffectOptions options{
      .name = p.dice.any({"", "mine"}), .bypassed = p.dice.one_in(6), .fade = p.fade(), .at = p.when()};
  if (p.dice.one_in(3)) options.position = p.dice.whole(2);
  if (p.dice.one_in(type.takes_side_chain ? 2 : 20)) options.side_chain = p.any_bus();
  const bool own = p.dice.one_in(6);
  if (own) options.name = kOwnEffect;
  const auto effect = own ? p.engine.add_effect(p.any_bus(), std::make_unique<Gain>(p), options)
                          : p.engine.add_effect(p.any_bus(), builtin_effect(p, type), options);
  if (p.worked(effect)) drop_effect(p.engine, p.game.effects.put(p.dice, *effect));
}

EffectId any_effect(Player& p) {
  return p.dice.one_in(6) ? p.engine.find_effect(p.any_bus(), p.dice.any({"mine", "reverb", kOwnEffect}))
                          : p.game.effects.pick(p.dice);
}

void change_effect(Player& p) {
  const EffectId effect = any_effect(p);
  const std::optional<EffectInfo> info = p.engine.info(effect);
  const EffectInfo::Value known = info && !p.dice.one_in(20) ? p.dice.any(info->parameters) : EffectInfo::Value{"mux"};
  p.keep(p.engine.set_effect(effect, known.name, value_for(p, known.min, known.max), p.fade(), p.when()));
  Player::expect_finite(p.engine.effect_value(effect, known.name), "effect_value");
}

void read_meter(Player& p) {
  Meter& meter = p.ledger.meter;
  Player::expect_finite(meter.levels().rms, "levels");
  const std::vector<float> values = p.dice.one_in(2)   ? meter.waveform(p.dice.whole(300), p.dice.whole(3))
                                    : p.dice.one_in(4) ? meter.bands(p.dice.whole(20), p.dice.real(20, 200))
                                                       : meter.spectrum(p.dice.whole(130));
  check_samples(values, std::numeric_limits<float>::max(), "a meter");
}

void add_tap(Player& p) {
  const Bus bus = p.any_bus();
  const float ceiling = bus == p.game.master ? 1 : std::numeric_limits<float>::max();
  p.ledger.tap = p.engine.tap(
      [&engine = p.engine, ceiling](const TapBlock& block) {
        check_samples(block.samples, ceiling, "a tap");
        if (block.frame % 4096 == 0) engine.hrtf();
      },
      bus);
}

void add_recorder(Player& p) {
  const std::string name = fmt::format("take{}.{}", p.dice.below(4), p.dice.any({"wav", "wav", "flac", "txt"}));
  const auto recorder = p.engine.record_audio(p.game.files / name, p.any_bus());
  if (p.worked(recorder)) p.ledger.recorder = *recorder;
}

}  // namespace

void drop_effect(Engine& engine, EffectId effect) {
  for (const EffectInfo::Value& value : engine.info(effect).value_or(EffectInfo()).parameters) {
    if (value.name == "decay" || value.name == "feedback") engine.set_effect(effect, value.name, value.min);
  }
  engine.remove_effect(effect);
}

std::vector<Call> bus_calls() {
  return {
      {150,
       [](Player& p) {
         const float level = p.dice.one_in(3) ? 0 : p.dice.real(0, 1);
         p.keep(p.engine.set_send(p.any_target(), p.any_bus(), level, p.fade(), p.when()));
       }},
      {5,
       [](Player& p) {
         p.worked(p.engine.add_bus(p.dice.any({"near", "sfx", ""}), p.any_bus()));
       }},
      {5,
       [](Player& p) {
         p.engine.effects(p.engine.bus(p.dice.any({"cave", "nowhere"})));
       }},
      {20, add_effect},
      {120, change_effect},
      {20, [](Player& p) { p.keep(p.engine.bypass(any_effect(p), p.fade(), p.when())); }},
      {30, [](Player& p) { p.keep(p.engine.engage(any_effect(p), p.fade(), p.when())); }},
      {3, [](Player& p) { p.keep(p.engine.remove_effect(any_effect(p), p.fade(), p.when())); }},
      {10, [](Player& p) { p.engine.effect_activity(); }},
      {10, [](Player& p) { p.ledger.meter = p.engine.meter(p.any_bus()); }},
      {40, read_meter},
      {3, [](Player& p) { p.ledger.loudness = p.engine.loudness_meter(p.any_bus()); }},
      {10, [](Player& p) { p.ledger.loudness.read(); }},
      {3, [](Player& p) { p.ledger.loudness.reset(); }},
      {10, add_tap},
      {4, [](Player& p) { p.ledger.tap.stop(); }},
      {2, add_recorder},
      {8, [](Player& p) { p.worked(p.ledger.recorder.stop()); }},
  };
}

}  // namespace sori::soak

#include "engine/music/snapshots.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "bank/problems.hpp"
#include "engine/buses/racks.hpp"
#include "engine/calls/admission.hpp"
#include "engine/music/mix_states.hpp"

namespace sori {
namespace {

using SnapshotStack = std::vector<const Snapshot*>;

// The weakest first. A scene's is under the game's own, so that a menu's filter outlasts a change of scene.
SnapshotStack snapshots_on(const MixStates& states) {
  std::map<std::uint64_t, const Snapshot*> by_turn;
  for (const auto& [name, named] : states.snapshots) {
    if (named.started != 0 || name == states.scene_snapshot) by_turn[named.started] = &named.snapshot;
  }
  SnapshotStack stack;
  for (const auto& [turn, snapshot] : by_turn) stack.push_back(snapshot);
  return stack;
}

void apply_volumes(EngineCore& core, const SnapshotStack& stack, Order order) {
  MixStates& states = *core.mix_states;
  std::map<Bus, float> trims;
  for (const auto& [bus, trim] : states.trims) trims[bus] = 1;
  for (const Snapshot* snapshot : stack) {
    for (const Snapshot::Level& level : snapshot->levels) {
      float& trim = trims.try_emplace(level.bus, 1).first->second;
      trim = std::min(trim * level.volume, kMaxVolume);
    }
  }
  order.verb = Verb::kSetTrim;
  for (const auto& [bus, trim] : trims) {
    if (trim == states.trims.try_emplace(bus, 1).first->second) continue;
    order.target = bus;
    order.value = trim;
    core.dispatcher.send(order);
  }
  std::erase_if(trims, [](const auto& entry) { return entry.second == 1; });
  states.trims = std::move(trims);
}

void apply_sends(EngineCore& core, const SnapshotStack& stack, Order order) {
  std::map<std::pair<Bus, Bus>, std::optional<float>> levels;
  for (const auto& route : std::exchange(core.mix_states->held_sends, {})) levels[route];
  for (const Snapshot* snapshot : stack) {
    for (const Snapshot::BusSend& send : snapshot->sends) levels[{send.from, send.to}] = send.level;
  }
  order.verb = Verb::kSetSend;
  for (const auto& [route, level] : levels) {
    order.target = route.first;
    const Result<Ticket> held = core.routing.hold_send(order, route.second, level);
    if (!held) core.complain("a snapshot's send: " + held.error().message);
    if (held && level) core.mix_states->held_sends.push_back(route);
  }
}

void apply_to_effect(EngineCore& core, const SnapshotStack& stack, EffectRecord& effect, Seconds fade, Frame at) {
  const std::span<const Parameter> parameters = effect.insert().parameters();
  std::vector<std::optional<float>> values(effect.controls.size());
  for (const Snapshot* snapshot : stack) {
    for (const auto& [bus, name, parameter, value] : snapshot->effects) {
      if (bus != effect.bus || name != effect.name) continue;
      // The name may have passed to another kind of effect since the snapshot was checked.
      if (const auto known = std::ranges::find(parameters, parameter, &Parameter::name); known != parameters.end()) {
        values[Insert::kFirstParameter + (known - parameters.begin())] = std::clamp(value, known->min, known->max);
      } else if (parameter == "bypass") {
        values[Insert::kEngaged] = value == 0 ? 1.0F : 0.0F;
      }
    }
  }
  for (std::uint32_t control = 0; control < values.size(); ++control) {
    core.racks->effects.hold(effect, control, values[control], fade, at);
  }
}

void apply_effects(EngineCore& core, const SnapshotStack& stack, Seconds fade, Frame at) {
  std::set<Bus> buses = std::exchange(core.mix_states->held_racks, {});
  for (const Snapshot* snapshot : stack) {
    for (const Snapshot::EffectValue& value : snapshot->effects) {
      buses.insert(value.bus);
      core.mix_states->held_racks.insert(value.bus);
    }
  }
  for (const Bus bus : buses) {
    for (EffectRecord* effect : core.racks->effects.on(bus)) apply_to_effect(core, stack, *effect, fade, at);
  }
}

Result<> check_effect_value(EngineCore& core, const Snapshot::EffectValue& wanted) {
  const std::vector<EffectRecord*> chain = core.racks->effects.on(wanted.bus);
  const auto effect = std::ranges::find(chain, wanted.effect, &EffectRecord::name);
  if (effect == chain.end()) {
    return fail(
        fmt::format("bus {} has no effect named {}", quote(core.groups.name_of(wanted.bus)), quote(wanted.effect)));
  }
  const std::span<const Parameter> parameters = (*effect)->insert().parameters();
  const auto known = std::ranges::find(parameters, wanted.parameter, &Parameter::name);
  const std::string described = core.racks->effects.describe(**effect);
  if (known == parameters.end() && wanted.parameter != "bypass") {
    return fail(fmt::format("{} has no parameter {}", described, quote(wanted.parameter)));
  }
  const Parameter range = known != parameters.end() ? *known : Parameter();
  if (wanted.value >= range.min && wanted.value <= range.max) return {};
  return fail(fmt::format("{}: {} must be from {} to {}, not {}", described, wanted.parameter, range.min, range.max,
                          wanted.value));
}

}  // namespace

Result<> check_snapshot(EngineCore& core, const Snapshot& snapshot) {
  for (const Snapshot::Level& level : snapshot.levels) {
    if (!core.groups.is_bus(level.bus)) return fail("a level needs a bus");
    if (!kVolumeRange.holds(level.volume)) return fail(kVolumeRange.complaint(level.volume));
  }
  for (const Snapshot::BusSend& send : snapshot.sends) {
    if (!core.groups.is_bus(send.from) || !core.groups.is_bus(send.to)) return fail("a send needs two buses");
    if (!kSendRange.holds(send.level)) return fail(kSendRange.complaint(send.level));
  }
  for (const Snapshot::EffectValue& value : snapshot.effects) {
    if (!core.groups.is_bus(value.bus)) return fail("an effect's value needs a bus");
    if (auto checked = check_effect_value(core, value); !checked) return checked;
  }
  return {};
}

void define_snapshot(EngineCore& core, std::string_view name, Snapshot snapshot) {
  MixStates::NamedSnapshot& named = core.mix_states->snapshots[std::string(name)];
  named.snapshot = std::move(snapshot);
  if (named.started != 0 || name == core.mix_states->scene_snapshot) apply_snapshots(core, named.snapshot.fade, kNow);
}

void forget_snapshot(EngineCore& core, const std::string& name) {
  MixStates& states = *core.mix_states;
  const auto gone = states.snapshots.extract(name);
  const bool was_the_scenes = states.scene_snapshot == name;
  if (was_the_scenes) states.scene_snapshot.clear();
  if (gone && (was_the_scenes || gone.mapped().started != 0)) apply_snapshots(core, gone.mapped().snapshot.fade, kNow);
}

void apply_snapshots(EngineCore& core, Seconds fade, Frame at) {
  const SnapshotStack stack = snapshots_on(*core.mix_states);
  const Order change{.fade = ramp_length(core, fade), .at = at};
  const Dispatcher::Together together(core.dispatcher);
  apply_volumes(core, stack, change);
  apply_sends(core, stack, change);
  apply_effects(core, stack, fade, at);
}

void hold_new_effect(EngineCore& core, EffectRecord& effect, Frame at) {
  if (!core.mix_states->held_racks.contains(effect.bus)) return;
  apply_to_effect(core, snapshots_on(*core.mix_states), effect, Seconds(0), at);
}

}  // namespace sori

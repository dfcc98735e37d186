#include "engine/banks/routing.hpp"

#include <algorithm>
#include <map>

#include "effects/footprint.hpp"
#include "engine/buses/racks.hpp"
#include "engine/core.hpp"

namespace sori {
namespace {

// A send cannot be tried out unheard, so these come last, and are taken back if one is refused.
void install_bus_sends(Engine& engine, std::span<const BusSendEntry> sends, const std::vector<Bus>& buses,
                       Problems& problems) {
  for (std::size_t i = 0; i < sends.size(); ++i) {
    const auto set = engine.set_send(buses[sends[i].from], buses[sends[i].send.bus], sends[i].send.level);
    if (set) continue;
    problems.add(sends[i].send.place.describe(), set.error().message);
    for (const auto& [from, send] : sends.first(i)) static_cast<void>(engine.set_send(buses[from], buses[send.bus], 0));
    return;
  }
}

// Adding them one by one would take all the memory that is allowed before it found that to be too little.
bool have_room(Racks& racks, std::span<const EffectEntry> effects, Problems& problems) {
  std::size_t total = racks.footprint();
  for (const EffectEntry& entry : effects) {
    total += racks.footprint_of(entry.effect);
    if (const Result<> fits = fx::check_footprint(total); !fits) {
      problems.add(entry.place.describe(), fits.error().message);
      return false;
    }
  }
  return true;
}

}  // namespace

InstalledRouting install_routing(Engine& engine, const RoutingTable& table, const std::vector<Bus>& buses,
                                 Problems& problems) {
  if (!have_room(*core_of(engine).racks, table.effects, problems)) return {};
  InstalledRouting installed;
  std::vector<EffectId> replaced;
  // A bus's new effects all go in front of its old ones, whose tails then ring out without passing through the new.
  std::map<int, int> positions;
  for (const EffectEntry& entry : table.effects) {
    replaced.push_back(engine.find_effect(buses[entry.bus], entry.name));
    if (const auto position = position_of(engine, buses[entry.bus], replaced.back())) {
      int& first = positions.try_emplace(entry.bus, *position).first->second;
      first = std::min(first, *position);
    }
  }
  for (const EffectEntry& entry : table.effects) {
    const Bus bus = buses[entry.bus];
    EffectOptions options = effect_options(entry, buses);
    if (const auto next = positions.find(entry.bus); next != positions.end()) options.position = next->second++;
    options.bypassed = true;
    const auto added = engine.add_effect(bus, entry.effect, options);
    if (!added) problems.add(entry.place.describe(), added.error().message);
    installed.effects.push_back(added.value_or(EffectId()));
  }
  for (const ZoneEntry& entry : table.zones) {
    if (problems.count() > 0) break;
    ZoneShape shape = entry.shape;
    shape.send.to = buses[entry.bus];
    const auto added = engine.add_zone(shape);
    if (!added) problems.add(entry.place.describe(), added.error().message);
    installed.zones.push_back(added.value_or(Zone()));
  }

  const Batch together = engine.batch();
  if (problems.count() == 0) install_bus_sends(engine, table.sends, buses, problems);
  const bool refused = problems.count() > 0;
  for (std::size_t i = 0; i < replaced.size(); ++i) {
    engine.remove_effect(refused ? installed.effects[i] : replaced[i]);
    if (!table.effects[i].bypassed) engine.engage(installed.effects[i]);
  }
  if (!refused) return installed;
  for (const Zone zone : installed.zones) engine.remove(zone);
  return {};
}

void remove_deleted_effects(Engine& engine, const std::string& bank, const RoutingTable& table,
                            const std::vector<Bus>& buses) {
  std::vector<EffectId> kept;
  kept.reserve(table.effects.size());
  for (const EffectEntry& entry : table.effects) kept.push_back(engine.find_effect(buses[entry.bus], entry.name));
  std::vector<EffectId> before;
  {
    EngineCore& core = core_of(engine);
    const EngineCore::Lock lock(core);
    before = std::exchange(core.library.bank_effects[bank], kept);
  }
  for (const EffectId effect : before) {
    if (std::ranges::find(kept, effect) == kept.end()) engine.remove_effect(effect);
  }
}

EffectOptions effect_options(const EffectEntry& entry, const std::vector<Bus>& buses) {
  return {.name = entry.name,
          .side_chain = entry.side_chain ? buses[*entry.side_chain] : Bus(),
          .bypassed = entry.bypassed};
}

std::optional<int> position_of(const Engine& engine, Bus bus, EffectId effect) {
  const std::vector<EffectId> chain = engine.effects(bus);
  const auto found = std::ranges::find(chain, effect);
  return found != chain.end() ? std::optional(static_cast<int>(found - chain.begin())) : std::nullopt;
}

std::vector<Send> sends_of(std::span<const SendEntry> sends, const std::vector<Bus>& buses) {
  std::vector<Send> converted;
  for (const SendEntry& send : sends) converted.push_back({buses[send.bus], send.level});
  return converted;
}

void set_sound_sends(Engine& engine, Sound sound, const SoundEntry& entry, const std::vector<Bus>& buses) {
  for (const SendEntry& send : entry.keys.sends) static_cast<void>(engine.set_send(sound, buses[send.bus], send.level));
}

}  // namespace sori

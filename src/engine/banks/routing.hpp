#pragma once

#include <span>
#include <vector>

#include "bank/table.hpp"
#include "sori/engine.hpp"

// Turns a bank's effects, sends and zones into an engine's. `buses` is the engine's bus for each of the table's.
namespace sori {

/// The engine's handle for each of the table's.
struct InstalledRouting {
  std::vector<EffectId> effects;
  std::vector<Zone> zones;
};

/// An effect takes the place of any that its bus has by the same name. If there are any problems, from here or from
/// before, nothing is heard to change.
InstalledRouting install_routing(Engine& engine, const RoutingTable& table, const std::vector<Bus>& buses,
                                 Problems& problems);

/// After install_routing: removes the effects that the same file gave when it was last read, and no longer has.
void remove_deleted_effects(Engine& engine, const std::string& bank, const RoutingTable& table,
                            const std::vector<Bus>& buses);

/// All of an effect's options but when and where it comes in.
EffectOptions effect_options(const EffectEntry& entry, const std::vector<Bus>& buses);

/// The effect's place in its bus's chain, if it is there.
std::optional<int> position_of(const Engine& engine, Bus bus, EffectId effect);

std::vector<Send> sends_of(std::span<const SendEntry> sends, const std::vector<Bus>& buses);

/// Gives a sound the sends of its entry. The engine logs any that it has no room for.
void set_sound_sends(Engine& engine, Sound sound, const SoundEntry& entry, const std::vector<Bus>& buses);

}  // namespace sori

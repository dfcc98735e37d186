#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "bank/loop_points.hpp"
#include "bank/table.hpp"
#include "sori/engine.hpp"

// Turns the entries of a BankTable into an engine's buses and sounds.
namespace sori {

/// The engine's bus for each of the table's, which is added if it is not there.
std::vector<Bus> install_buses(Engine& engine, const BankTable& table, Problems& problems);
void set_bus_volumes_and_limits(Engine& engine, const BankTable& table, const std::vector<Bus>& buses);

std::vector<Tag> install_tags(Engine& engine, const BankTable& table);

/// All but the loop region, which needs the clip.
SoundSettings sound_settings(const SoundEntry& entry, const std::vector<Bus>& buses);

/// Loads the entry's sound now, and gives it its loop region. A failure counts no load.
Result<Sound> load_entry(Engine& engine, const SoundEntry& entry, const LoadOptions& options);

}  // namespace sori

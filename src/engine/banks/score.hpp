#pragma once

#include <cstdint>
#include <span>

#include "bank/table.hpp"
#include "sori/engine.hpp"

namespace sori {

/// Gives the engine a table's ducking, playlists, snapshots and scenes, and returns the number for Bank::score. `buses`
/// is the engine's bus for each of the table's. For an edited bank, `number` is the one that it had.
std::uint64_t install_score(Engine& engine, const BankTable& table, std::span<const Bus> buses,
                            std::uint64_t number = 0);

/// Takes away all but the ducking. A name that another bank has too goes back to what the latest of those says.
void remove_score(Engine& engine, std::uint64_t number);

/// What a bank that is being read may name. For an edited one, that leaves out what it had itself, in `before`.
LoadedNames loaded_names(Engine& engine, const BankTable* before);

}  // namespace sori

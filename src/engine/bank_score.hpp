#pragma once

#include <span>

#include "bank/bank_table.hpp"
#include "sori/engine.hpp"

namespace sori {

/// Gives the engine a table's ducking, playlists, snapshots and scenes, in place of any of the same names. `buses` and
/// `sounds` are the engine's handles for the table's.
void install_score(Engine& engine, const ScoreTable& score, std::span<const Bus> buses, std::span<const Sound> sounds);

}  // namespace sori

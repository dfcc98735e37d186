#pragma once

#include "stage/shooter/game.hpp"

namespace sori::stage::shooter {

/// Plays when nobody is at the keys: it lines up under an enemy, and takes the move that keeps furthest from bullets.
Controls pilot(const Game& game);

}  // namespace sori::stage::shooter

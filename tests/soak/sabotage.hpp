#pragma once

#include <string_view>

#include "game.hpp"

namespace sori::soak {

inline constexpr std::string_view kSabotages = "race lost leak growth stuck nan poison loud silence drift";

/// Does one of kSabotages to a game, behind the players' backs, to show that the soak notices.
void sabotage(std::string_view name, Game& game, Voice metronome);

}  // namespace sori::soak

#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "base/name_map.hpp"
#include "sori/music.hpp"

namespace sori {

/// What one load of a bank defines.
struct BankScore {
  NameMap<Playlist> playlists;
  std::map<std::string, Snapshot, std::less<>> snapshots;
  NameMap<Scene> scenes;
};

/// The snapshots and scenes that the engine knows, and which are on as of the latest call. Under the engine's lock.
struct MixStates {
  struct NamedSnapshot {
    Snapshot snapshot;
    /// Its turn among those that the game has started, or 0.
    std::uint64_t started = 0;
  };

  std::map<std::string, NamedSnapshot, std::less<>> snapshots;
  NameMap<Scene> scenes;
  /// The one last entered.
  std::string scene;
  /// It is on whether or not the game has started it too.
  std::string scene_snapshot;
  /// What the mixer was last told, for each bus that is not at 1.
  std::map<Bus, float> trims;
  /// The sends that snapshots hold, and the buses whose effects they name.
  std::vector<std::pair<Bus, Bus>> held_sends;
  std::set<Bus> held_racks;
  std::set<std::pair<Bus, Bus>> ducks;
  /// By Bank::score, so the oldest comes first.
  std::map<std::uint64_t, BankScore> banks;
  /// The last number given to a start or a bank.
  std::uint64_t turns = 0;
};

}  // namespace sori

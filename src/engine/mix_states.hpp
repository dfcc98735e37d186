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

/// The snapshots and scenes that the engine knows, and which are on as of the latest call. Under the engine's lock.
struct MixStates {
  struct NamedSnapshot {
    Snapshot snapshot;
    bool started = false;
  };

  /// In a fixed order, so that their product has the same bits every time.
  std::map<std::string, NamedSnapshot, std::less<>> snapshots;
  NameMap<Scene> scenes;
  /// The one last entered.
  std::string scene;
  /// It is on whether or not the game has started it too.
  std::string scene_snapshot;
  /// What the mixer was last told, for each bus that is not at 1.
  std::map<Bus, float> trims;
  std::set<std::pair<Bus, Bus>> ducks;
};

}  // namespace sori

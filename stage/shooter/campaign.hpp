#pragma once

#include <memory>
#include <string>
#include <vector>

#include "stage/bullets/barrage.hpp"
#include "stage/units/unit_type.hpp"

namespace sori::stage::shooter {

struct EnemyType {
  std::shared_ptr<const UnitType> unit;
  /// It goes through these as its health falls.
  std::vector<std::shared_ptr<const Barrage>> barrages;
  /// In hits.
  int health = 1;
  float radius = 20;
  int points = 100;
};

/// An enemy's entrance.
struct Arrival {
  /// Updates into the wave.
  int at = 0;
  std::shared_ptr<const EnemyType> type;
  Place origin;
  /// Without one, it flies its unit's own pattern.
  std::shared_ptr<const Route> route;
};

struct Wave {
  std::string title;
  std::vector<Arrival> arrivals;
  bool is_boss = false;
};

/// All that a game is played from.
struct Campaign {
  std::shared_ptr<const UnitType> ship;
  /// After the last, they come again at a higher rank.
  std::vector<Wave> waves;
  /// Neither side can lose.
  bool is_practice = false;

  std::vector<const Barrage*> barrages() const;
  std::vector<const UnitType*> units() const;
};

/// The game's own waves, from the files in `folder`.
Result<Campaign> load_campaign(Engine& audio, const std::string& folder);
/// A boss that fires one BulletML file from the start.
Result<Campaign> load_practice(Engine& audio, const std::string& folder, const std::string& bulletml);

}  // namespace sori::stage::shooter

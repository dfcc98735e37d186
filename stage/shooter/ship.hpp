#pragma once

#include <memory>
#include <vector>

#include "stage/shooter/arena.hpp"
#include "stage/units/unit.hpp"

namespace sori::stage::shooter {

/// Only the ship's very middle can be hit.
inline constexpr float kShipRadius = 2.5F;
inline constexpr Place kShipHome{0, 260};

struct Shot {
  Place place;
  Vec2 velocity;
  bool alive = true;
};

/// The player's ship and its shots.
struct Ship {
  explicit Ship(std::shared_ptr<const UnitType> type) : unit(std::move(type), kShipHome) {}

  /// Where one update with these controls takes a ship.
  static Place steered(Place from, const Controls& controls);
  void update(const Controls& controls, std::vector<Happening>& happenings);

  Unit unit;
  std::vector<Shot> shots;
  bool focused = false;
  /// Updates until it can be hit, and until it can shoot.
  int shield = 0;
  int reload = 0;
};

}  // namespace sori::stage::shooter

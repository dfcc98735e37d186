#pragma once

#include <cstdint>

#include "stage/frame/geometry.hpp"
#include "stage/units/pattern.hpp"

// What all parts of the shooter share. Places are pixels from the centre of the arena, and times are updates.
namespace sori::stage::shooter {

inline constexpr Vec2 kArena{1000, 720};

constexpr bool within(Place a, Place b, float distance) { return dot(b - a, b - a) <= distance * distance; }
inline bool in_arena(Place place) { return std::abs(place.x) < kArena.x / 2 && std::abs(place.y) < kArena.y / 2; }

/// What the player is holding.
struct Controls {
  /// Each part is -1, 0 or 1.
  Vec2 move;
  bool focus = false;
  bool shoot = false;
  bool bomb = false;
};

/// Something in the last update that should be heard or seen. The rules know of neither.
struct Happening {
  enum class Kind : std::uint8_t {
    kShot,
    kGraze,
    kBulletBroken,
    kBulletSwept,
    kEnemyHit,
    kEnemyDown,
    kShipHit,
    kBomb,
    kWaveComes,
    kWaveCleared,
    kBossComes,
    kBossWeakens,
    kBossDown,
    kGameOver,
  };

  Kind kind;
  Place place;
};

}  // namespace sori::stage::shooter

#pragma once

#include <memory>

#include "stage/bullets/bullet_field.hpp"
#include "stage/shooter/arena.hpp"
#include "stage/shooter/campaign.hpp"
#include "stage/units/unit.hpp"

namespace sori::stage::shooter {

/// A unit with a gun.
class Enemy {
 public:
  Enemy(const Arrival& arrival, float rank);

  /// With `roams`, the gun's own actions can move it a little way from its pattern.
  void update(BulletField& field, bool roams);
  /// Takes health, and says if that ended it or brought out its next barrage.
  Happening::Kind hit(int damage);

  const EnemyType& type() const { return *type_; }
  const Unit& unit() const { return unit_; }
  Place place() const { return unit_.place(); }
  bool is_target() const { return health_ > 0 && in_arena(place()); }
  /// From 1 down to 0.
  float health() const { return static_cast<float>(health_) / static_cast<float>(type_->health); }

 private:
  std::shared_ptr<const EnemyType> type_;
  Unit unit_;
  Place origin_;
  Vec2 roamed_;
  Gun gun_;
  int health_;
};

}  // namespace sori::stage::shooter

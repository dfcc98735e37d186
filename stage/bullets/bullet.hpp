#pragma once

#include <memory>
#include <vector>

#include "stage/bullets/barrage.hpp"
#include "stage/units/pattern.hpp"

namespace sori::stage {

class Script;

/// Time is in frames, as in BulletML: one for each BulletField::update.
struct Bullet {
  Place place;
  /// Degrees clockwise from straight up.
  float direction = 180;
  /// In BulletML's units. See FieldRules::pixels_per_speed.
  float speed = 0;
  /// What <accel> adds to the velocity, in the same units.
  Vec2 drift;
  int age = 0;
  /// The hits that it can still take.
  int durability = 0;
  /// Turn it off to remove the bullet.
  bool alive = true;
  /// For the game's own use, such as to score a near miss only once.
  bool marked = false;
  /// The $rank of the gun that it came from.
  float rank = 0;
  const Barrage* barrage = nullptr;
  const BulletKind* kind = nullptr;
  std::shared_ptr<Script> script;

  /// In the units of `speed`.
  Vec2 velocity() const;
  /// How far its image is turned, in degrees clockwise.
  float rotation() const;
};

/// Runs the top actions of a barrage, again and again. It must not outlive the field that fires it.
struct Gun {
  std::shared_ptr<const Barrage> barrage;
  /// BulletML's $rank: the difficulty, from 0 to 1.
  float rank = 0.5F;
  /// Frames between the end of one round and the start of the next.
  int rest = 30;

  /// The gun as its actions see it. They can give it a velocity, which its owner is free to follow.
  Bullet body;
  std::vector<std::shared_ptr<Script>> scripts;
  int resting = 0;
};

}  // namespace sori::stage

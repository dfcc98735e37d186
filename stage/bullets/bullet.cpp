#include "stage/bullets/bullet.hpp"

#include "stage/units/route.hpp"

namespace sori::stage {

Vec2 Bullet::velocity() const { return place_along(drift, {direction, speed}); }

float Bullet::rotation() const {
  if (kind->rotation == Rotation::kNone) return 0;
  if (kind->rotation == Rotation::kSpin) return kind->spin * static_cast<float>(age) / 60;
  return drift == Vec2{} ? direction : heading_between({}, velocity()).degrees;
}

}  // namespace sori::stage

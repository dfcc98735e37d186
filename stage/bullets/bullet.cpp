#include "bullets/bullet.hpp"

#include "units/route.hpp"

namespace sori::stage {

Place Bullet::velocity() const { return place_along(drift, {direction, speed}); }

float Bullet::rotation() const {
  if (kind->rotation == Rotation::kNone) return 0;
  if (kind->rotation == Rotation::kSpin) return kind->spin * static_cast<float>(age) / 60;
  return drift == Place{} ? direction : heading_between({}, velocity()).degrees;
}

}  // namespace sori::stage

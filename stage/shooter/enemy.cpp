#include "stage/shooter/enemy.hpp"

#include <algorithm>

#include "stage/frame/scene.hpp"

namespace sori::stage::shooter {

Enemy::Enemy(const Arrival& arrival, float rank)
    : type_(arrival.type),
      unit_(type_->unit, arrival.origin, arrival.route),
      origin_(arrival.origin),
      gun_{.barrage = type_->barrages.front(), .rank = rank},
      health_(type_->health) {}

void Enemy::update(BulletField& field, bool roams) {
  if (roams) {
    const Vec2 velocity = gun_.body.velocity();
    roamed_ = {std::clamp(roamed_.x + velocity.x, -300.0F, 300.0F), std::clamp(roamed_.y + velocity.y, -90.0F, 90.0F)};
    unit_.set_origin(origin_ + roamed_);
  }
  unit_.update(kStep);
  if (is_target()) field.fire(gun_, place());
}

Happening::Kind Enemy::hit(int damage) {
  health_ = std::max(health_ - damage, 0);
  unit_.request(health_ > 0 ? UnitState::kHurt : UnitState::kDie);
  if (health_ == 0) return Happening::Kind::kEnemyDown;

  const auto& barrage = type_->barrages[(type_->health - health_) * type_->barrages.size() / type_->health];
  if (barrage == gun_.barrage) return Happening::Kind::kEnemyHit;
  gun_ = {.barrage = barrage, .rank = gun_.rank, .resting = kUpdateRate};
  return Happening::Kind::kBossWeakens;
}

}  // namespace sori::stage::shooter

#include "stage/bullets/bullet_field.hpp"

#include <cmath>
#include <iterator>

#include "stage/bullets/interpreter.hpp"

namespace sori::stage {

BulletField::BulletField(const FieldRules& rules)
    : rules_(rules), interpreter_(std::make_unique<Interpreter>(rules.seed)) {}

BulletField::~BulletField() = default;

void BulletField::aim_at(Place target) { interpreter_->target = target; }

void BulletField::fire(Gun& gun, Place place) {
  if (gun.scripts.empty()) {
    if (gun.resting-- > 0) return;
    barrages_.insert(gun.barrage);
    gun.body = {.barrage = gun.barrage.get(), .kind = gun.barrage->kinds.data()};
    gun.scripts = interpreter_->start(*gun.barrage);
  }
  gun.body.place = place;
  gun.body.rank = gun.rank;
  std::erase_if(gun.scripts, [&](const auto& script) { return !interpreter_->run(*script, gun.body); });
  ++gun.body.age;
  if (!gun.body.alive) gun.scripts.clear();
  gun.resting = gun.rest;
}

void BulletField::update() {
  for (Bullet& bullet : bullets_) {
    if (!bullet.alive) continue;
    if (bullet.script && !interpreter_->run(*bullet.script, bullet)) bullet.script.reset();
    if (const auto found = steerings_.find(bullet.kind->label); found != steerings_.end()) found->second(bullet);

    bullet.place += bullet.velocity() * rules_.pixels_per_speed;
    ++bullet.age;
    const bool inside = std::abs(bullet.place.x) <= rules_.reach.x && std::abs(bullet.place.y) <= rules_.reach.y;
    if (!inside) bullet.alive = false;
  }
  std::erase_if(bullets_, [](const Bullet& bullet) { return !bullet.alive; });

  std::vector<Bullet>& fired = interpreter_->fired;
  newborn_ = std::min(fired.size(), kMaxBullets - bullets_.size());
  std::move(fired.begin(), fired.begin() + static_cast<std::ptrdiff_t>(newborn_), std::back_inserter(bullets_));
  fired.clear();
  interpreter_->next_frame();
}

void BulletField::clear() {
  bullets_.clear();
  interpreter_->fired.clear();
  newborn_ = 0;
}

std::optional<Error> BulletField::take_fault() {
  std::vector<Error>& faults = interpreter_->faults;
  if (faults.empty()) return {};
  Error first = std::move(faults.front());
  faults.erase(faults.begin());
  return first;
}

}  // namespace sori::stage

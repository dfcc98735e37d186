#include "stage/shooter/ship.hpp"

#include <algorithm>

#include "stage/frame/scene.hpp"

namespace sori::stage::shooter {
namespace {

// In pixels an update.
constexpr float kShipSpeed = 6;
constexpr float kFocusedSpeed = 2.4F;
constexpr float kShotSpeed = 20;
constexpr int kReloadUpdates = 5;

}  // namespace

Place Ship::steered(Place from, const Controls& controls) {
  constexpr Vec2 kReach = kArena / 2 - Vec2{16, 22};
  const float speed = controls.focus ? kFocusedSpeed : kShipSpeed;
  const Place to = from + controls.move * (speed / std::max(length(controls.move), 1.0F));
  return {std::clamp(to.x, -kReach.x, kReach.x), std::clamp(to.y, -kReach.y, kReach.y)};
}

void Ship::update(const Controls& controls, std::vector<Happening>& happenings) {
  focused = controls.focus;
  shield = std::max(shield - 1, 0);
  reload = std::max(reload - 1, 0);
  unit.set_origin(steered(unit.place(), controls));
  unit.update(kStep);

  for (Shot& shot : shots) shot.place += shot.velocity;
  std::erase_if(shots, [](const Shot& shot) { return !shot.alive || !in_arena(shot.place); });
  if (!controls.shoot || reload > 0) return;

  reload = kReloadUpdates;
  const float spread = focused ? 0.12F : 1.5F;
  for (const float lane : {-2.0F, -1.0F, 0.0F, 1.0F, 2.0F}) {
    shots.push_back({unit.place() + Vec2{lane * 7, std::abs(lane) * 8 - 26}, {lane * spread, -kShotSpeed}});
  }
  happenings.push_back({Happening::Kind::kShot, unit.place()});
}

}  // namespace sori::stage::shooter

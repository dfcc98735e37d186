#include "stage/shooter/pilot.hpp"

#include <algorithm>

namespace sori::stage::shooter {
namespace {

struct Threat {
  Place place;
  Vec2 velocity;
  float radius;
};

std::vector<Threat> threats_to(const Game& game) {
  const Place ship = game.ship().unit.place();
  std::vector<Threat> threats;
  for (const Bullet& bullet : game.field().bullets()) {
    if (!within(bullet.place, ship, 120) || bullet.kind->radius == 0) continue;
    threats.push_back({bullet.place, bullet.velocity() * kPixelsPerSpeed, bullet.kind->radius});
  }
  for (const Enemy& enemy : game.enemies()) threats.push_back({enemy.place(), {}, enemy.type().radius});
  return threats;
}

Place goal_in(const Game& game) {
  const float x = game.ship().unit.place().x;
  const auto nearest = std::ranges::min_element(game.enemies(), {}, [&](const Enemy& enemy) {
    return enemy.is_target() ? std::abs(enemy.place().x - x) - enemy.type().radius * 12 : HUGE_VALF;
  });
  return {nearest != game.enemies().end() && nearest->is_target() ? nearest->place().x : 0, kShipHome.y};
}

/// Of holding these controls for a fifth of a second.
float cost_of(const Controls& controls, Place ship, Place goal, const std::vector<Threat>& threats) {
  float cost = length(goal - Ship::steered(ship, controls)) / 300;
  for (int step = 1; step <= 12; ++step) {
    const auto time = static_cast<float>(step);
    ship = Ship::steered(ship, controls);
    for (const Threat& threat : threats) {
      const float gap = length(threat.place + threat.velocity * time - ship) - threat.radius;
      if (gap < 14) cost += (gap < kShipRadius + 1 ? 100 : 1 / (gap * gap)) / time;
    }
  }
  return cost;
}

}  // namespace

Controls pilot(const Game& game) {
  const std::vector<Threat> threats = threats_to(game);
  const Place goal = goal_in(game);
  Controls best;
  float least = HUGE_VALF;
  for (const bool focus : {false, true}) {
    for (const float x : {0.0F, -1.0F, 1.0F}) {
      for (const float y : {0.0F, -1.0F, 1.0F}) {
        const Controls controls{.move = {x, y}, .focus = focus, .shoot = true};
        const float cost = cost_of(controls, game.ship().unit.place(), goal, threats);
        if (cost >= least) continue;
        least = cost;
        best = controls;
      }
    }
  }
  best.bomb = least > 40 && game.ship().shield == 0 && !game.campaign().is_practice;
  return best;
}

}  // namespace sori::stage::shooter

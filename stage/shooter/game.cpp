#include "stage/shooter/game.hpp"

#include <algorithm>
#include <utility>

#include "stage/frame/scene.hpp"

namespace sori::stage::shooter {
namespace {

using enum Happening::Kind;

constexpr int kMostLives = 5;
constexpr float kGrazeDistance = 22;
constexpr float kShotRadius = 8;
constexpr float kWholeArena = 1300;
constexpr int kBombDamage = 60;

/// Turns a bullet a little towards the target, for its first seconds.
void home_in(Bullet& bullet, Place target) {
  if (bullet.age > 150) return;
  const float turn = std::remainder(heading_between(bullet.place, target).degrees - bullet.direction, 360.0F);
  bullet.direction += std::clamp(turn, -1.3F, 1.3F);
}

}  // namespace

Game::Game(Campaign campaign, std::uint32_t seed)
    : campaign_(std::move(campaign)),
      field_({.reach = {kArena.x / 2 + 30, kArena.y / 2 + 30}, .pixels_per_speed = kPixelsPerSpeed, .seed = seed}),
      ship_(campaign_.ship) {
  field_.steer("seeker", [this](Bullet& bullet) { home_in(bullet, ship_.unit.place()); });
}

void Game::update(Controls controls) {
  happenings_.clear();
  if (is_over()) controls = {};
  if (controls.bomb) drop_bomb();
  ship_.update(controls, happenings_);
  if (!is_over()) run_wave();

  field_.aim_at(ship_.unit.place());
  for (Enemy& enemy : enemies_) enemy.update(field_, campaign_.is_practice);
  enemies_.remove_if([](const Enemy& enemy) {
    return enemy.unit().gone() || (enemy.unit().pattern_ended() && !in_arena(enemy.place()));
  });
  field_.update();

  land_shots();
  run_sweeps();
  if (!is_over()) test_ship();
  weigh_danger();
}

void Game::run_wave() {
  if (wave_age_ == 0) note(wave().is_boss ? kBossComes : kWaveComes);
  // The first wave comes at once, and the others after their title.
  const int time = wave_age_++ - (wave_number_ == 0 ? 0 : kUpdateRate * 3 / 2);
  const float rank = campaign_.is_practice ? 0.5F : std::min(0.1F + 0.06F * static_cast<float>(wave_number_), 1.0F);
  bool more_to_come = false;
  for (const Arrival& arrival : wave().arrivals) {
    if (arrival.at == time) enemies_.emplace_back(arrival, rank);
    more_to_come |= arrival.at > time;
  }
  if (more_to_come || !enemies_.empty()) return;

  if (wave().is_boss) {
    lives_ = std::min(lives_ + 1, kMostLives);
    bombs_ = kBombsPerLife;
  } else {
    note(kWaveCleared);
  }
  sweeps_.push_back({ship_.unit.place(), kWholeArena});
  ++wave_number_;
  wave_age_ = 0;
}

void Game::drop_bomb() {
  if (bombs_ == 0) return;
  if (!campaign_.is_practice) --bombs_;
  ship_.shield = std::max(ship_.shield, 2 * kUpdateRate);
  sweeps_.push_back({ship_.unit.place(), kWholeArena});
  note(kBomb, ship_.unit.place());
  for (Enemy& enemy : enemies_) {
    if (enemy.is_target()) damage(enemy, kBombDamage);
  }
}

void Game::land_shots() {
  for (Shot& shot : ship_.shots) {
    for (Enemy& enemy : enemies_) {
      if (!shot.alive || !enemy.is_target() || !within(shot.place, enemy.place(), enemy.type().radius)) continue;
      shot.alive = false;
      note(kEnemyHit, shot.place);
      damage(enemy, 1);
    }
  }
  for (Bullet& bullet : field_.bullets()) {
    if (bullet.durability == 0) continue;
    for (Shot& shot : ship_.shots) {
      if (!shot.alive || !bullet.alive || !within(shot.place, bullet.place, bullet.kind->radius + kShotRadius))
        continue;
      shot.alive = false;
      bullet.alive = --bullet.durability > 0;
      score_ += bullet.alive ? 0 : 50;
      note(bullet.alive ? kEnemyHit : kBulletBroken, bullet.place);
    }
  }
}

void Game::damage(Enemy& enemy, int amount) {
  score_ += amount;
  const Happening::Kind result = enemy.hit(campaign_.is_practice ? 0 : amount);
  if (result == kEnemyHit) return;
  if (result == kEnemyDown) score_ += enemy.type().points;
  if (wave().is_boss) sweeps_.push_back({enemy.place(), kWholeArena});
  note(result == kEnemyDown && wave().is_boss ? kBossDown : result, enemy.place());
}

void Game::run_sweeps() {
  for (Sweep& sweep : sweeps_) {
    sweep.radius += std::min(sweep.reach / 12, 22.0F);
    for (Bullet& bullet : field_.bullets()) {
      if (!bullet.alive || !within(bullet.place, sweep.centre, sweep.radius)) continue;
      bullet.alive = false;
      score_ += 2;
      note(kBulletSwept, bullet.place);
    }
  }
  std::erase_if(sweeps_, [](const Sweep& sweep) { return sweep.radius >= sweep.reach; });
}

void Game::test_ship() {
  if (ship_.shield > 0) return;
  const Place ship = ship_.unit.place();
  for (Bullet& bullet : field_.bullets()) {
    const float radius = bullet.kind->radius;
    if (!within(ship, bullet.place, radius + kGrazeDistance) || !bullet.alive || radius == 0) continue;
    if (within(ship, bullet.place, radius + kShipRadius)) return lose_life();
    if (std::exchange(bullet.marked, true)) continue;
    score_ += 25;
    note(kGraze, bullet.place);
  }
  const auto rams = [&](const Enemy& enemy) {
    return enemy.is_target() && within(ship, enemy.place(), enemy.type().radius * 0.7F);
  };
  if (std::ranges::any_of(enemies_, rams)) lose_life();
}

void Game::lose_life() {
  if (!campaign_.is_practice) --lives_;
  bombs_ = kBombsPerLife;
  ship_.shield = 3 * kUpdateRate;
  ship_.unit.request(is_over() ? UnitState::kDie : UnitState::kHurt);
  sweeps_.push_back({ship_.unit.place(), 170});
  note(kShipHit, ship_.unit.place());
  if (is_over()) note(kGameOver);
}

void Game::weigh_danger() {
  const auto near = std::ranges::count_if(
      field_.bullets(), [&](const Bullet& bullet) { return within(bullet.place, ship_.unit.place(), 200); });
  const float now = std::min(static_cast<float>(near) / 60 + static_cast<float>(field_.bullets().size()) / 1200, 1.0F);
  danger_ += (now - danger_) * (now > danger_ ? 0.03F : 0.004F);
}

}  // namespace sori::stage::shooter

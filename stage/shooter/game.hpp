#pragma once

#include <cstdint>
#include <list>
#include <optional>
#include <vector>

#include "stage/bullets/bullet_field.hpp"
#include "stage/shooter/campaign.hpp"
#include "stage/shooter/enemy.hpp"
#include "stage/shooter/ship.hpp"

namespace sori::stage::shooter {

inline constexpr int kStartingLives = 3;
inline constexpr int kBombsPerLife = 2;
/// What a bullet of speed 1 flies in an update. BulletML files are mostly written for a smaller screen.
inline constexpr float kPixelsPerSpeed = 1.6F;

/// A ring that grows and takes the bullets within it.
struct Sweep {
  Place centre;
  float reach = 0;
  float radius = 0;
};

/// The rules. It needs no window, and the same controls give the same game.
class Game {
 public:
  explicit Game(Campaign campaign, std::uint32_t seed = 1);
  Game(const Game&) = delete;
  Game& operator=(const Game&) = delete;

  void update(Controls controls);

  const Campaign& campaign() const { return campaign_; }
  const Ship& ship() const { return ship_; }
  const std::list<Enemy>& enemies() const { return enemies_; }
  const BulletField& field() const { return field_; }
  const std::vector<Sweep>& sweeps() const { return sweeps_; }
  const std::vector<Happening>& happenings() const { return happenings_; }
  std::optional<Error> take_fault() { return field_.take_fault(); }

  std::int64_t score() const { return score_; }
  int lives() const { return lives_; }
  int bombs() const { return bombs_; }
  bool is_over() const { return lives_ == 0; }
  /// Counted from 0, through all rounds.
  int wave_number() const { return wave_number_; }
  const Wave& wave() const { return campaign_.waves[wave_number_ % campaign_.waves.size()]; }
  /// Updates since the wave was announced.
  int wave_age() const { return wave_age_; }
  /// How hard the player is pressed, from 0 to 1. It rises quickly and falls slowly.
  float danger() const { return danger_; }

 private:
  void run_wave();
  void drop_bomb();
  void land_shots();
  void damage(Enemy& enemy, int amount);
  void run_sweeps();
  void test_ship();
  void lose_life();
  void weigh_danger();
  void note(Happening::Kind kind, Place place = {}) { happenings_.push_back({kind, place}); }

  Campaign campaign_;
  BulletField field_;
  Ship ship_;
  std::list<Enemy> enemies_;
  std::vector<Sweep> sweeps_;
  std::vector<Happening> happenings_;

  std::int64_t score_ = 0;
  int lives_ = kStartingLives;
  int bombs_ = kBombsPerLife;
  int wave_number_ = 0;
  int wave_age_ = 0;
  float danger_ = 0;
};

}  // namespace sori::stage::shooter

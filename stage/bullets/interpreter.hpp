#pragma once

#include <cstdint>
#include <memory>
#include <random>
#include <set>
#include <string_view>
#include <vector>

#include "stage/bullets/bullet.hpp"
#include "stage/bullets/program.hpp"

namespace sori::stage {

/// For all guns and bullets together, in one frame. A step is about one element.
inline constexpr int kMaxStepsPerFrame = 500'000;
/// References that have been entered and not left, by all guns and bullets together.
inline constexpr std::size_t kMaxOpenReferences = 1'000'000;
/// The largest result of a formula, either way.
inline constexpr double kMaxFormulaValue = 1e9;

/// Lets libbulletml run one bullet after another, and stops a file that would hang it.
class Interpreter final : public Supervisor {
 public:
  explicit Interpreter(std::uint32_t seed);

  /// A script for each top action.
  std::vector<std::shared_ptr<Script>> start(const Barrage& barrage);
  /// Runs one frame of a script for its bullet. False once the script has ended.
  bool run(Script& script, Bullet& bullet);
  void next_frame();

  Place target;
  std::vector<Bullet> fired;
  std::vector<Error> faults;

 private:
  double vet(double value, int line, int steps) override;
  void halt(int line, std::string_view cause);

  double getBulletDirection() override { return bullet_->direction; }
  double getAimDirection() override;
  double getBulletSpeed() override { return bullet_->speed; }
  double getDefaultSpeed() override { return 1; }
  double getBulletSpeedX() override { return bullet_->drift.x; }
  double getBulletSpeedY() override { return bullet_->drift.y; }
  double getRank() override { return bullet_->rank; }
  double getRand() override;
  int getTurn() override { return bullet_->age; }
  void createSimpleBullet(double direction, double speed) override { createBullet(nullptr, direction, speed); }
  void createBullet(BulletMLState* state, double direction, double speed) override;
  void doVanish() override { bullet_->alive = false; }
  void doChangeDirection(double direction) override;
  void doChangeSpeed(double speed) override { bullet_->speed = static_cast<float>(speed); }
  void doAccelX(double x) override { bullet_->drift.x = static_cast<float>(x); }
  void doAccelY(double y) override { bullet_->drift.y = static_cast<float>(y); }

  std::mt19937 random_;
  std::set<const Barrage*> halted_;
  int steps_ = 0;
  std::size_t open_references_ = 0;
  Script* script_ = nullptr;
  Bullet* bullet_ = nullptr;
};

}  // namespace sori::stage

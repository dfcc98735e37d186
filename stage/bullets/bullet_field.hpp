#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "stage/bullets/bullet.hpp"

namespace sori::stage {

class Interpreter;

/// While this many are alive, no more are fired.
inline constexpr std::size_t kMaxBullets = 16'384;

struct FieldRules {
  /// A bullet is removed once it is further than this from the centre.
  Place reach{700, 420};
  /// The pixels that a bullet of speed 1 flies in a frame.
  float pixels_per_speed = 1;
  /// For $rand. The same seed and calls give the same bullets.
  std::uint32_t seed = 1;
};

/// All the bullets in play. libbulletml has global state, so all fields must be on one thread.
class BulletField {
 public:
  using Steering = std::function<void(Bullet&)>;

  explicit BulletField(const FieldRules& rules = {});
  ~BulletField();

  /// Where aimed bullets fly to.
  void aim_at(Place target);
  /// Runs one frame of a gun that is at `place`. Its bullets come with the next update.
  void fire(Gun& gun, Place place);
  /// Runs and moves every bullet by one frame.
  void update();
  /// Has each update call `steering` for every bullet with this label, after its actions and before it moves.
  void steer(const std::string& label, Steering steering) { steerings_[label] = std::move(steering); }
  /// Removes every bullet.
  void clear();

  /// Oldest first.
  std::span<Bullet> bullets() { return bullets_; }
  std::span<const Bullet> bullets() const { return bullets_; }
  /// Those that the last update added, which are the last of bullets().
  std::span<const Bullet> newborn() const { return bullets().last(newborn_); }

  /// A mistake that showed only as a file ran, such as a loop with no wait. From then on that file's actions do
  /// nothing, and its bullets fly straight. Each is given once.
  std::optional<Error> take_fault();

 private:
  FieldRules rules_;
  /// Bullets point into these.
  std::set<std::shared_ptr<const Barrage>> barrages_;
  std::unique_ptr<Interpreter> interpreter_;
  std::map<std::string, Steering> steerings_;
  std::vector<Bullet> bullets_;
  std::size_t newborn_ = 0;
};

}  // namespace sori::stage

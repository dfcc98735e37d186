#include "spatial/point.hpp"

#include <algorithm>

#include "spatial/vectors.hpp"

namespace sori {
namespace {

// Moves are seen only when a block starts, so the time between two is off by up to a device buffer. Velocity passes
// through two smoothers this long to take that out. It is smoothed as a vector, so a fly-by's sweep does not lag.
constexpr float kVelocitySeconds = 0.06F;
// With no move for this long, or for three of its usual intervals, a point is at rest.
constexpr float kRestSeconds = 0.06F;
constexpr float kLongestIntervalSeconds = 0.125F;
// A single move that is this much faster than the others (about 3 m/s, or three times) is taken for a teleport.
constexpr float kSurpriseShareOfSound = 0.01F;
constexpr float kSurpriseRatio = 3;

}  // namespace

void Point::move_to(Vec3 position, Frame now, Pace pace) {
  if (gliding_) return teleport(position, now);
  // Games repeat a position between two steps of their physics, and for all that stands still. tick() notices rest.
  if (position == position_) return;
  const auto frames = static_cast<float>(since(now));
  if (frames > 0 && frames <= kLongestIntervalSeconds * pace.rate) {
    regular_ = interval_ != 0;
    interval_ = static_cast<std::uint16_t>(interval_ == 0 ? frames : 0.75F * interval_ + 0.25F * frames);
    if (!velocity_given_) learn_velocity(position - position_, frames / pace.rate, pace);
  } else if (frames != 0) {
    interval_ = 0;
    come_to_rest();
  }
  ++version_;
  position_ = position;
  when_ = static_cast<std::uint32_t>(now);
}

void Point::learn_velocity(Vec3 moved, float seconds, Pace pace) {
  const Vec3 measured = moved * (1 / seconds);
  const float speed = length(measured);
  const float expected = length(trend_);
  // One jump proves nothing, from rest least of all. A second in a row shows that the point really has sped up.
  const bool surprising = moves_ == 0 || speed > kSurpriseRatio * expected + kSurpriseShareOfSound * pace.sound;
  doubted_ = surprising && !doubted_;
  if (doubted_ || speed > pace.sound) return;
  if (surprising) moves_ = 0;
  moves_ = static_cast<std::uint8_t>(std::min(moves_ + 1, 255));
  // Weighting by time keeps the estimate unbiased, and the first few moves are simply averaged.
  const float usual = static_cast<float>(interval_) / pace.rate;
  const float share = moves_ == 1 ? 1 : std::min(seconds / std::min(kVelocitySeconds + usual, usual * moves_), 1.0F);
  trend_ = trend_ + (measured - trend_) * share;
  velocity_ = velocity_ + (trend_ - velocity_) * share;
  coasting_ = true;
}

void Point::come_to_rest() {
  trend_ = {};
  if (!velocity_given_) velocity_ = {};
  moves_ = 0;
  doubted_ = false;
  coasting_ = false;
}

void Point::teleport(Vec3 position, Frame now) {
  // What was moving goes on doing so from the new place, so its pitch does not dip.
  if (gliding_ || !coasting_) {
    interval_ = 0;
    come_to_rest();
  }
  gliding_ = false;
  position_ = position;
  when_ = static_cast<std::uint32_t>(now);
  ++version_;
}

void Point::glide_to(Vec3 position, Frame now, Frame frames, Pace pace) {
  const Vec3 from = position_at(now, pace);
  come_to_rest();
  teleport(position, now + frames);
  trend_ = (position - from) * (pace.rate / static_cast<float>(frames));
  gliding_ = true;
}

Vec3 Point::glide_position(Frame frame, Pace pace) const {
  return position_ + trend_ * (static_cast<float>(std::min<Frame>(since(frame), 0)) / pace.rate);
}

void Point::expire(Frame now, Pace pace) {
  const float patience = gliding_ ? 0 : std::max(kRestSeconds * pace.rate, 3.0F * interval_);
  if (static_cast<float>(since(now)) < patience) return;
  gliding_ = false;
  come_to_rest();
  ++version_;
}

void Point::set_velocity(Vec3 velocity) {
  velocity_given_ = true;
  coasting_ = false;
  velocity_ = velocity;
  ++version_;
}

void Point::set_facing(Vec3 direction) {
  const Vec3 scaled = normalised(direction) * 32'767;
  facing_ = {static_cast<std::int16_t>(scaled.x), static_cast<std::int16_t>(scaled.y),
             static_cast<std::int16_t>(scaled.z)};
  ++version_;
}

Vec3 Point::facing() const {
  return normalised({static_cast<float>(facing_[0]), static_cast<float>(facing_[1]), static_cast<float>(facing_[2])});
}

}  // namespace sori

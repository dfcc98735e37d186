#pragma once

#include <array>
#include <cstdint>

#include "sori/spatial.hpp"
#include "sori/units.hpp"

namespace sori {

/// What motion is measured against.
struct Pace {
  /// Engine frames in a second.
  float rate;
  /// The speed of sound, in the game's units a second.
  float sound;
};

/// Where a voice, an emitter or a listener is, and how it moves.
class Point {
 public:
  Point() = default;
  Point(Vec3 position, Frame now) : position_(position), when_(static_cast<std::uint32_t>(now)) {}

  /// The game's latest position. Unless the game gives velocities, one is worked out from these.
  void move_to(Vec3 position, Frame now, Pace pace);
  void teleport(Vec3 position, Frame now);
  void glide_to(Vec3 position, Frame now, Frame frames, Pace pace);
  /// Only drives Doppler.
  void set_velocity(Vec3 velocity);
  void set_facing(Vec3 direction);
  /// Notices that a glide has ended, or that the game has stopped moving it.
  void tick(Frame now, Pace pace) {
    if (gliding_ || coasting_) expire(now, pace);
  }

  Vec3 position_at(Frame frame, Pace pace) const { return gliding_ ? glide_position(frame, pace) : position_; }
  Vec3 velocity() const { return gliding_ && !velocity_given_ ? trend_ : velocity_; }
  bool has_facing() const { return facing_ != std::array<std::int16_t, 3>{}; }
  Vec3 facing() const;
  bool is_gliding() const { return gliding_; }
  /// About how many frames pass between the game's moves, or 0 if it is not making them regularly.
  int interval(Frame now) const { return regular_ && since(now) <= 3 * interval_ ? interval_ : 0; }
  /// Changes whenever anything above does, apart from the position during a glide.
  std::uint8_t version() const { return version_; }

  /// Of the last write that was taken from the PositionTable.
  std::uint32_t stamp = 0;

 private:
  Frame since(Frame now) const { return static_cast<std::int32_t>(static_cast<std::uint32_t>(now) - when_); }
  Vec3 glide_position(Frame frame, Pace pace) const;
  void expire(Frame now, Pace pace);
  void learn_velocity(Vec3 moved, float seconds, Pace pace);
  void come_to_rest();

  // During a glide these are its end, in space and in time, and `trend_` is its velocity.
  Vec3 position_;
  std::uint32_t when_ = 0;
  Vec3 trend_;
  Vec3 velocity_;
  std::array<std::int16_t, 3> facing_{};
  std::uint16_t interval_ = 0;
  std::uint8_t version_ = 0;
  // How many moves in a row the velocity rests on, and whether the last one was out of line with it.
  std::uint8_t moves_ = 0;
  // Its interval rests on more than one pair of moves.
  bool regular_ : 1 = false;
  bool doubted_ : 1 = false;
  bool gliding_ : 1 = false;
  bool coasting_ : 1 = false;
  bool velocity_given_ : 1 = false;
};

}  // namespace sori

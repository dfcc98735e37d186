#pragma once

#include <array>
#include <cstdint>

#include "mixer/voices/playback.hpp"
#include "spatial/position_table.hpp"
#include "spatial/world.hpp"

namespace sori {

/// The positions of the voices, emitters and listeners, and what they make of each voice.
class Positions {
 public:
  Positions(const Groups& groups, int rate, std::size_t max_voices);

  /// Gives the target a place, before any order uses it, and if `writable` one in the table. Callers, one at a time.
  void open(Target target, bool writable);
  /// Any thread.
  PositionTable& table(const Target& target) { return target.is_voice ? voices_.table : others_.table; }

  // Audio thread.

  /// Positions that were written before this many commands had been sent may be seen from now on.
  void set_taken(std::uint64_t commands) { taken_ = commands; }
  void add_listener(std::uint32_t group) { listeners_[listeners_made_++] = group; }
  /// Starts a target off at a position.
  void put(Target target, Vec3 position, Frame now);
  /// Carries out kMove, kTeleport, kSetVelocity or kSetDirection.
  void obey(const Order& order, Frame now);
  /// For a change that every voice must follow.
  World& change_world() {
    ++version_;
    news_ = true;
    return world_;
  }

  /// Takes in the listeners' movement.
  void follow_listeners(Frame now);
  /// Whether any voice can have something new to follow since the last call.
  bool take_news(Frame now);
  /// Takes in a voice's movement, and returns a number that changes whenever its hearing may have.
  std::uint32_t follow(const Playback& voice, Frame now);
  /// Whether it, or a listener, is on a glide.
  bool is_gliding(const Playback& voice) const { return listener_glides_ || point_of(voice).is_gliding(); }
  /// About how many frames pass between the game's changes to it or to the listeners.
  Frame interval(const Playback& voice, Frame now) const {
    return std::max(point_of(voice).interval(now), listener_interval_);
  }

  Hearing hear(const Playback& voice, Frame frame) const;
  float occlusion_of(const Playback& voice) const;
  /// Of its position and its occlusion.
  float gain(const Playback& voice, Frame frame) const;

 private:
  struct Points {
    explicit Points(std::size_t max_size) : table(max_size), points(max_size) {}
    PositionTable table;
    PagedArray<Point> points;
  };

  const Point& point_of(const Playback& voice) const {
    return voice.anchor == Anchor::kOwn ? voices_.points[voice.lead_index()] : others_.points[voice.family.emitter];
  }
  Point& poll(Points& set, std::uint32_t index, Frame now);

  const Groups& groups_;
  World world_;
  Points voices_;
  Points others_;
  std::uint64_t taken_ = 0;
  std::array<std::uint32_t, kMaxListeners> listeners_{};
  std::array<std::uint8_t, kMaxListeners> listener_versions_{};
  int listeners_made_ = 0;
  bool listener_glides_ = false;
  int listener_interval_ = 0;
  Frame last_turn_ = 0;
  int turn_interval_ = 0;
  std::uint32_t version_ = 0;
  bool news_ = false;
};

}  // namespace sori

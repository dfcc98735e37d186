#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <span>

#include "base/paged_array.hpp"
#include "spatial/point.hpp"

namespace sori {

/// How a source reaches the player. The defaults are those of a sound with no position.
struct Hearing {
  struct ZoneSend {
    std::uint32_t bus = kNoIndex;
    float level = 0;
  };

  float gain = 1;
  /// From 0, a 2D sound, to 1.
  float blend = 0;
  /// From the head, with +x right, +y up and -z ahead. It is shorter than 1 for a source that surrounds the listener.
  Vec3 direction;
  /// How far a clip of several channels is drawn together into one point.
  float narrowing = 1;
  float doppler = 1;
  float cutoff_hz = HUGE_VALF;
  /// The strongest zones that it or the listener is in.
  std::array<ZoneSend, 4> zones{};
};

/// A thing that sounds.
struct Source {
  const Point& point;
  const Spatial& sound;
  /// Its point is in the listener's frame.
  bool relative;
};

/// The listeners, the zones and the rules of the space, and from them how any source is heard.
class World {
 public:
  explicit World(int rate);

  Pace pace() const { return {rate_, space_.speed_of_sound * space_.units_per_metre}; }
  int listeners() const { return count_; }

  void set_space(const Space& space);
  void set_listeners(int count) { count_ = count; }
  /// `forward` and `up` need not be square to each other, but must not be parallel.
  void turn(int listener, Vec3 forward, Vec3 up);
  void place(int listener, const Point& point) { ears_[listener].point = point; }
  /// A zone whose level is 0 is off.
  void set_zone(std::uint32_t index, const ZoneShape& shape);

  Hearing hear(const Source& source, Frame frame) const;
  /// The gain alone, which is all that ranking needs.
  float gain(const Source& source, Frame frame) const;

 private:
  struct Ears {
    Point point;
    Vec3 right;
    Vec3 up;
    Vec3 forward;
    bool turned = false;
  };

  void square_up(Ears& ears, Vec3 forward, Vec3 up) const;
  std::span<const Ears> ears_for(const Source& source) const;
  template <class Visit>
  void for_each_listener(const Source& source, Frame frame, Visit&& visit) const;
  float gain_from(const Source& source, Vec3 offset, float distance) const;
  Vec3 direction_from(const Ears& ears, const Spatial& sound, Vec3 offset, float distance) const;
  void add_zones(Hearing& hearing, Vec3 source, Vec3 listener) const;

  float rate_;
  Space space_;
  std::array<Ears, kMaxListeners> ears_;
  // Hears the sources that are relative to the listener.
  Ears origin_;
  int count_ = 1;
  std::array<ZoneShape, kMaxZones> zones_{};
  std::uint32_t zone_count_ = 0;
};

}  // namespace sori

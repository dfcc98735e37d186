#pragma once

#include <optional>
#include <vector>

#include "sori/handles.hpp"

namespace sori {

/// A position, velocity or direction in the game's world. See Space.
struct Vec3 {
  float x = 0;
  float y = 0;
  float z = 0;

  bool operator==(const Vec3&) const = default;
};

inline constexpr int kMaxListeners = 8;
/// The largest coordinate of a position or a velocity.
inline constexpr float kMaxCoordinate = 1e12F;

/// The rules of the world.
struct Space {
  /// Positions, velocities and distances are all in the game's units.
  float units_per_metre = 1;
  /// Either way +x is right and +y is up. Ahead is -z, or +z if left-handed.
  bool left_handed = false;
  /// In metres a second.
  float speed_of_sound = 343.3F;
  /// Scales all Doppler shifts. 0 turns them off.
  float doppler = 1;
  /// 1 dulls far sounds as real air does, and more exaggerates that.
  float air_absorption = 0;
  /// Above 0, a sound pans by how far it is to the listener's side and not by its angle: fully at half this width.
  float pan_width = 0;

  /// For 2D games that work in pixels. Sounds pan gradually across the screen, are at full level within half its width
  /// of the listener, and have no Doppler shift.
  static Space screen(float width) { return {.units_per_metre = width / 2, .doppler = 0, .pan_width = width}; }
};

/// How gain falls with distance d. It is 1 within `min_distance`, and 0 beyond `max_distance`.
enum class Rolloff {
  kInverse,      ///< min / (min + factor · (d - min)): by default 1 / d.
  kLinear,       ///< A straight line down to 0 at `max_distance`, raised to the power `factor`.
  kExponential,  ///< (d / min) to the power -factor.
  kCurve,        ///< Straight lines between the points of `curve`.
};

struct CurvePoint {
  float distance = 0;
  float gain = 1;

  bool operator==(const CurvePoint&) const = default;
};

/// How a sound behaves once it has a position.
struct Spatial {
  /// False plays it as 2D even when it is given a position.
  bool enabled = true;
  /// From 0, as if it had no position, to 1, fully 3D.
  float blend = 1;

  Rolloff rolloff = Rolloff::kInverse;
  float rolloff_factor = 1;
  /// One metre unless given.
  std::optional<float> min_distance;
  /// The sound fades out over the last tenth of the way there. Unless given, there is none, or for kLinear it is 100
  /// times `min_distance`.
  std::optional<float> max_distance;
  /// In order of distance.
  std::vector<CurvePoint> curve;

  /// For a source with a direction: the full angles, in degrees, within which its gain is 1, and outside which it is
  /// `cone_gain`.
  float cone_inner = 360;
  float cone_outer = 360;
  float cone_gain = 0;

  /// The size of the source. It surrounds the listener more as the listener nears and enters it.
  float radius = 0;
  /// From 0, a point, to 1, all around at any distance. A stereo clip opens from mono to its own width.
  float spread = 0;

  /// These multiply those of the Space.
  float doppler = 1;
  float air_absorption = 1;

  bool operator==(const Spatial&) const = default;
};

/// The loudspeakers to mix for. Their feeds go to the output's own channels, or are mixed down if it has fewer.
enum class Speakers { kSameAsOutput = 0, kMono = 1, kStereo = 2, kQuad = 4, kFivePointOne = 6, kSevenPointOne = 8 };

/// How many buses one voice or bus can send to, and how many zones there can be.
inline constexpr int kMaxSends = 8;
inline constexpr int kMaxZones = 256;

/// A share of a sound that goes to another bus as well, such as one with a reverb.
struct Send {
  Bus to;
  float level = 1;
};

/// A region of the world in which 3D sounds send to a bus: at full level when both they and the listener are inside,
/// and at half when one of the two is.
struct ZoneShape {
  Send send;
  Vec3 position;
  /// The region is a box of this size, grown by `radius` all round. So give `size` for a box, or `radius` for a sphere.
  Vec3 size;
  float radius = 0;
  /// How far outside the region its effect fades to nothing.
  float edge = 2;
};

/// What can be given a position. A Voice, an Emitter or a Listener converts to it.
struct Movable {
  constexpr Movable(Voice voice) : target(voice) {}
  constexpr Movable(Emitter emitter) : target(emitter) {}
  constexpr Movable(Listener listener) : target(Emitter{listener.index, listener.generation}) {}

  Target target;
};

}  // namespace sori

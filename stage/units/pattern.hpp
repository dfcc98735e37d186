#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sori/result.hpp"
#include "stage/frame/geometry.hpp"
#include "stage/units/comment.hpp"
#include "stage/units/state.hpp"

namespace sori::stage {

inline constexpr int kMaxWaypoints = 10'000;
inline constexpr float kMaxPixels = 100'000;
inline constexpr float kMaxWaitSeconds = 3600;
/// Speeds are in pixels a second.
inline constexpr float kMinSpeed = 0.01F;
inline constexpr float kMaxSpeed = 100'000;
inline constexpr float kDefaultSpeed = 120;

/// Pixels from the centre of the screen: +x is right and +y is down.
using Place = Vec2;

struct Waypoint {
  /// Idle or walk: the unit's state on the way here, and while it waits here.
  UnitState state = UnitState::kWalk;
  Place place;
  /// Seconds.
  float wait = 0;
  /// For the way here, in place of the unit's own.
  std::optional<float> speed;
  Comment comment;

  bool operator==(const Waypoint&) const = default;
};

/// A `.usp` file. See docs/stage-formats.md.
struct Pattern {
  std::vector<Waypoint> waypoints;
  Comments comments;

  bool operator==(const Pattern&) const = default;
};

/// `path` is for errors to name.
Result<Pattern> parse_pattern(std::string_view text, const std::string& path);
Result<Pattern> read_pattern(const std::string& path);
std::string format_pattern(const Pattern& pattern);
/// Atomic. What would not load again is refused.
Result<> write_pattern(const Pattern& pattern, const std::string& path);

}  // namespace sori::stage

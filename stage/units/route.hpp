#pragma once

#include <cstddef>
#include <vector>

#include "sori/units.hpp"
#include "stage/units/pattern.hpp"

namespace sori::stage {

/// Follows a pattern. A place comes from the time alone, so no step size makes a unit late or lets it overshoot.
class Route {
 public:
  struct Moment {
    Place place;
    UnitState state = UnitState::kIdle;
    /// The waypoint that the unit is heading for or waiting at.
    std::size_t waypoint = 0;
    /// The last wait is over. The unit stays there, idle.
    bool ended = false;
  };

  /// With `loop`, the last waypoint leads back to the first. `speed` must be above 0.
  Route(const Pattern& pattern, float speed, bool loop = false);

  /// An empty pattern stays at the centre.
  Moment at(Seconds time) const;
  /// When the unit first gets to a waypoint.
  Seconds arrival(std::size_t waypoint) const { return Seconds(stops_[waypoint].arrives); }
  /// Of one pass.
  Seconds length() const { return Seconds(stops_.empty() ? 0 : stops_.back().leaves); }

 private:
  struct Stop {
    Place place;
    UnitState state;
    std::size_t waypoint;
    double arrives;
    double leaves;
  };

  std::vector<Stop> stops_;
  bool loop_;
};

/// The way from one place to another.
struct Heading {
  /// Clockwise from straight up, from 0 to 360.
  float degrees = 0;
  float distance = 0;
};
Heading heading_between(Place from, Place to);
Place place_along(Place from, Heading heading);

}  // namespace sori::stage

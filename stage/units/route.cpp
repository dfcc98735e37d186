#include "stage/units/route.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace sori::stage {
namespace {

constexpr double kDegreesPerRadian = 180 / std::numbers::pi;

double distance_between(Place from, Place to) {
  return std::hypot(static_cast<double>(to.x) - from.x, static_cast<double>(to.y) - from.y);
}

}  // namespace

Route::Route(const Pattern& pattern, float speed, bool loop) : loop_(loop) {
  const auto go_to = [&](std::size_t index, float wait) {
    const Waypoint& next = pattern.waypoints[index];
    double arrives = 0;
    if (!stops_.empty()) {
      arrives = stops_.back().leaves + distance_between(stops_.back().place, next.place) / next.speed.value_or(speed);
    }
    stops_.push_back({next.place, next.state, index, arrives, arrives + wait});
  };
  for (std::size_t i = 0; i < pattern.waypoints.size(); ++i) go_to(i, pattern.waypoints[i].wait);
  // The first waypoint's wait belongs to the next pass.
  if (loop && !stops_.empty()) go_to(0, 0);
}

Route::Moment Route::at(Seconds time) const {
  if (stops_.empty()) return {.ended = true};
  double now = std::max(time.count(), 0.0);
  if (loop_ && length().count() > 0) now = std::fmod(now, length().count());

  const auto stop = std::ranges::upper_bound(stops_, now, {}, &Stop::leaves);
  if (stop == stops_.end()) return {stops_.back().place, UnitState::kIdle, stops_.back().waypoint, true};
  if (now >= stop->arrives) return {stop->place, stop->state, stop->waypoint};

  const Stop& last = *std::prev(stop);
  const auto share = static_cast<float>((now - last.leaves) / (stop->arrives - last.leaves));
  const Place place{std::lerp(last.place.x, stop->place.x, share), std::lerp(last.place.y, stop->place.y, share)};
  return {place, stop->state, stop->waypoint};
}

Heading heading_between(Place from, Place to) {
  const double degrees = std::atan2(to.x - from.x, from.y - to.y) * kDegreesPerRadian;
  return {static_cast<float>(degrees < 0 ? degrees + 360 : degrees), static_cast<float>(distance_between(from, to))};
}

Place place_along(Place from, Heading heading) {
  const double radians = heading.degrees / kDegreesPerRadian;
  return {static_cast<float>(from.x + heading.distance * std::sin(radians)),
          static_cast<float>(from.y - heading.distance * std::cos(radians))};
}

}  // namespace sori::stage

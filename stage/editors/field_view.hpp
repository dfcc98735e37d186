#pragma once

#include <optional>

#include "stage/frame/canvas.hpp"
#include "stage/frame/event.hpp"
#include "stage/units/pattern.hpp"

namespace sori::stage {

/// A part of the window that shows the game's screen and a pattern on it. The wheel zooms and the right button pans.
class FieldView {
 public:
  /// In the window's pixels.
  void set_area(Rect area) { area_ = area; }
  Rect area() const { return area_; }
  /// Shows the whole pattern and at least this much around the centre, with a margin, all in pixels of the game.
  void frame(const Pattern& pattern, Vec2 at_least, float margin);

  float zoom() const;
  Vec2 to_window(Place place) const { return area_.centre() + (place - centre_) * zoom(); }
  /// To the nearest pixel.
  Place from_window(Vec2 point) const;
  /// The waypoint under a point of the window. Of several, `preferred` or else the nearest.
  std::optional<std::size_t> waypoint_at(const Pattern& pattern, Vec2 point, std::size_t preferred) const;

  bool handle(const Event& event);

  /// Takes the canvas of the window, and returns one for the area, on which to_local() gives the points.
  Canvas draw_ground(const Canvas& window) const;
  Vec2 to_local(Place place) const { return to_window(place) - area_.corner(); }
  void draw_path(const Canvas& field, const Pattern& pattern, bool loop, float opacity) const;
  void draw_waypoints(const Canvas& field, const Pattern& pattern, std::optional<std::size_t> selected) const;

 private:
  Rect area_;
  Place centre_;
  /// The game's pixels that must fit in the area.
  Vec2 span_{1, 1};
  std::optional<Vec2> panning_from_;
};

Colour colour_of(UnitState state);

}  // namespace sori::stage

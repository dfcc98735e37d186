#include "stage/editors/field_view.hpp"

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include "stage/frame/stage.hpp"

namespace sori::stage {
namespace {

constexpr float kWaypointRadius = 10;
/// Past this many waypoints, numbers and arrows would hide the path.
constexpr std::size_t kMostNumbered = 99;

void draw_arrowhead(const Canvas& field, Vec2 from, Vec2 to, Colour colour) {
  if (length(to - from) < 5 * kWaypointRadius) return;
  const Vec2 along = (to - from) * (6 / length(to - from));
  const Vec2 across{-along.y * 0.8F, along.x * 0.8F};
  const Vec2 middle = (from + to) / 2;
  const Vec2 corners[]{middle + along, middle - along + across, middle - along - across};
  field.polygon(corners, colour);
}

}  // namespace

Colour colour_of(UnitState state) { return state == UnitState::kIdle ? palette::kViolet : palette::kBlue; }

void FieldView::frame(const Pattern& pattern, Vec2 at_least, float margin) {
  Vec2 low = at_least / -2;
  Vec2 high = at_least / 2;
  for (const Waypoint& waypoint : pattern.waypoints) {
    low = {std::min(low.x, waypoint.place.x), std::min(low.y, waypoint.place.y)};
    high = {std::max(high.x, waypoint.place.x), std::max(high.y, waypoint.place.y)};
  }
  centre_ = (low + high) / 2;
  span_ = high - low + Vec2{margin, margin} * 2;
}

float FieldView::zoom() const { return std::max(std::min(area_.width / span_.x, area_.height / span_.y), 1e-4F); }

Place FieldView::from_window(Vec2 point) const {
  const Place exact = centre_ + (point - area_.centre()) / zoom();
  return {std::round(exact.x), std::round(exact.y)};
}

std::optional<std::size_t> FieldView::waypoint_at(const Pattern& pattern, Vec2 point, std::size_t preferred) const {
  std::optional<std::size_t> found;
  float nearest = kWaypointRadius + 2;
  for (std::size_t i = 0; i < pattern.waypoints.size(); ++i) {
    const float distance = length(to_window(pattern.waypoints[i].place) - point);
    if (distance < nearest || (distance == nearest && i == preferred)) found = i;
    nearest = std::min(nearest, distance);
  }
  return found;
}

bool FieldView::handle(const Event& event) {
  using enum Event::Type;
  const bool inside = area_.contains(event.position);
  if (event.type == kWheel && inside) {
    // What is under the pointer stays there.
    const Vec2 offset = event.position - area_.centre();
    const Place held = centre_ + offset / zoom();
    span_ = span_ * (zoom() / std::clamp(zoom() * std::pow(1.2F, event.wheel), 0.002F, 16.0F));
    centre_ = held - offset / zoom();
  } else if (event.type == kButtonDown && event.button != Button::kLeft && inside) {
    panning_from_ = event.position;
  } else if (event.type == kPointerMove && panning_from_) {
    centre_ += (*std::exchange(panning_from_, event.position) - event.position) / zoom();
  } else {
    if (event.type == kButtonUp || event.type == kFocusLost) panning_from_.reset();
    return false;
  }
  return true;
}

Canvas FieldView::draw_ground(const Canvas& window) const {
  const Canvas field = window.part(area_);
  field.fill(field.bounds(), blend(palette::kBackground, palette::kPanel, 0.45F), 8);
  const Rect screen = Rect::around(to_local({}), kDefaultSize * zoom());
  field.fill(screen, palette::kPanel);

  const float step = 100 * std::pow(10.0F, std::ceil(std::log10(0.2F / zoom())));
  const Place first = centre_ - area_.size() / (2 * zoom());
  const auto lines = static_cast<int>(std::max(area_.width, area_.height) / (step * zoom())) + 1;
  for (int i = 0; i <= lines; ++i) {
    const Place at =
        Place{std::floor(first.x / step), std::floor(first.y / step)} * step + Vec2{step, step} * static_cast<float>(i);
    const Vec2 local = to_local(at);
    field.fill({std::floor(local.x), 0, 1, area_.height}, palette::kLine.faded(at.x == 0 ? 1 : 0.3F));
    field.fill({0, std::floor(local.y), area_.width, 1}, palette::kLine.faded(at.y == 0 ? 1 : 0.3F));
  }
  field.outline(screen, palette::kLine);
  if (field.bounds().contains(screen.corner())) {
    field.text(screen.corner() + Vec2{8, 5}, "screen", {.size = 14, .colour = palette::kDimText});
  }

  const Vec2 head = to_local({});
  for (const float side : {-1.0F, 1.0F})
    field.fill(Rect::around(head + Vec2{9 * side, 0}, {5, 10}), palette::kDimText, 2);
  field.ring(head, 7, palette::kDimText, 1.5F);
  field.text(head + Vec2{8, 9}, "listener", {.size = 14, .colour = palette::kDimText});
  return field;
}

void FieldView::draw_path(const Canvas& field, const Pattern& pattern, bool loop, float opacity) const {
  const std::size_t count = pattern.waypoints.size();
  for (std::size_t i = 1; i < count + (loop ? 1 : 0); ++i) {
    const Waypoint& next = pattern.waypoints[i % count];
    const Vec2 from = to_local(pattern.waypoints[i - 1].place);
    const Vec2 to = to_local(next.place);
    const Colour colour = colour_of(next.state).faded(i == count ? opacity * 0.4F : opacity);
    field.line(from, to, colour, 2);
    if (count <= kMostNumbered) draw_arrowhead(field, from, to, colour);
  }
}

void FieldView::draw_waypoints(const Canvas& field, const Pattern& pattern, std::optional<std::size_t> selected) const {
  const bool numbered = pattern.waypoints.size() <= kMostNumbered;
  const auto draw = [&](std::size_t index) {
    const Waypoint& waypoint = pattern.waypoints[index];
    const Vec2 at = to_local(waypoint.place);
    if (!field.bounds().grown(kWaypointRadius).contains(at)) return;
    if (!numbered) return field.fill(Rect::around(at, {5, 5}), colour_of(waypoint.state));
    field.disc(at, kWaypointRadius, colour_of(waypoint.state));
    field.text(at - Vec2{0, 7}, std::to_string(index + 1),
               {.size = 14, .colour = palette::kBackground, .align = Align::kCentre, .bold = true});
  };
  for (std::size_t i = 0; i < pattern.waypoints.size(); ++i) draw(i);
  if (!selected) return;
  draw(*selected);
  field.ring(to_local(pattern.waypoints[*selected].place), kWaypointRadius + 4, palette::kText, 2);
}

}  // namespace sori::stage

#include "stage/content/picture.hpp"

#include <algorithm>

#include "cli/png.hpp"

namespace sori::stage {
namespace {

float distance_to_line(Vec2 point, Vec2 from, Vec2 to) {
  const Vec2 along = to - from;
  const float share = along == Vec2{} ? 0 : std::clamp(dot(point - from, along) / dot(along, along), 0.0F, 1.0F);
  return length(point - from - along * share);
}

}  // namespace

Shape shape::circle(Vec2 centre, float radius) {
  return [=](Vec2 point) { return length(point - centre) - radius; };
}

Shape shape::box(Rect rect, float rounding) {
  return [=](Vec2 point) {
    const Vec2 off = point - rect.centre();
    const Vec2 past = Vec2{std::abs(off.x), std::abs(off.y)} - rect.grown(-rounding).size() / 2;
    const float inside = std::min(std::max(past.x, past.y), 0.0F);
    return length({std::max(past.x, 0.0F), std::max(past.y, 0.0F)}) + inside - rounding;
  };
}

Shape shape::capsule(Vec2 from, Vec2 to, float radius) {
  return [=](Vec2 point) { return distance_to_line(point, from, to) - radius; };
}

Shape shape::polygon(std::vector<Vec2> corners) {
  return [corners = std::move(corners)](Vec2 point) {
    float nearest = HUGE_VALF;
    bool inside = false;
    Vec2 from = corners.back();
    for (const Vec2 to : corners) {
      nearest = std::min(nearest, distance_to_line(point, from, to));
      const bool spans = (from.y > point.y) != (to.y > point.y);
      if (spans && point.x < from.x + (to.x - from.x) * (point.y - from.y) / (to.y - from.y)) inside = !inside;
      from = to;
    }
    return inside ? -nearest : nearest;
  };
}

Shape shape::outline(Shape inner, float width) {
  return [inner = std::move(inner), width](Vec2 point) { return std::abs(inner(point)) - width / 2; };
}

Shape shape::mirrored(Shape half) {
  return [half = std::move(half)](Vec2 point) { return half({std::abs(point.x), point.y}); };
}

Picture::Picture(int width, int height) : width_(width), height_(height), pixels_(width * height, {0, 0, 0, 0}) {}

Picture Picture::sheet(int cell_width, int cell_height, int cells, const std::function<void(Picture&, int)>& paint) {
  Picture whole(cell_width * cells, cell_height);
  for (int index = 0; index < cells; ++index) {
    Picture cell(cell_width, cell_height);
    paint(cell, index);
    for (int y = 0; y < cell_height; ++y) {
      std::copy_n(&cell.pixels_[y * cell_width], cell_width, &whole.pixels_[y * whole.width_ + index * cell_width]);
    }
  }
  return whole;
}

Vec2 Picture::point_of(int x, int y) const {
  return Vec2{static_cast<float>(2 * x + 1 - width_), static_cast<float>(2 * y + 1 - height_)} / 2;
}

void Picture::lay(int x, int y, Colour over) {
  if (over.alpha <= 0) return;
  Colour& under = pixels_[y * width_ + x];
  const float alpha = over.alpha + under.alpha * (1 - over.alpha);
  under = blend(under, over, over.alpha / alpha);
  under.alpha = alpha;
}

void Picture::shade(const std::function<Colour(Vec2)>& colour_at) {
  for (int y = 0; y < height_; ++y) {
    for (int x = 0; x < width_; ++x) lay(x, y, colour_at(point_of(x, y)));
  }
}

void Picture::shade_near(const Shape& shape, float reach, const std::function<Colour(Vec2, float)>& colour_at) {
  for (int y = 0; y < height_; ++y) {
    for (int x = 0; x < width_;) {
      const float distance = shape(point_of(x, y));
      if (distance < reach) lay(x, y, colour_at(point_of(x, y), distance));
      // Nothing is nearer than the distance, so that many pixels can be stepped over.
      x += std::max(1, static_cast<int>(distance - reach));
    }
  }
}

void Picture::fill(const Shape& shape, Colour colour) {
  fill(shape, [colour](Vec2) { return colour; });
}

void Picture::fill(const Shape& shape, const std::function<Colour(Vec2)>& colour_at) {
  shade_near(shape, 0.5F,
             [&](Vec2 point, float distance) { return colour_at(point).faded(std::min(0.5F - distance, 1.0F)); });
}

void Picture::glow(const Shape& shape, Colour colour, float reach) {
  shade_near(shape, reach, [&](Vec2, float distance) {
    const float near = std::min(1 - distance / reach, 1.0F);
    return colour.faded(near * near);
  });
}

std::string Picture::png() const {
  std::vector<std::uint32_t> packed(pixels_.size());
  std::ranges::transform(pixels_, packed.begin(), &Colour::packed);
  return cli::encode_png(packed, width_, height_);
}

}  // namespace sori::stage

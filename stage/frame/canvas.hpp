#pragma once

#include <span>
#include <string_view>

#include "stage/frame/colour.hpp"
#include "stage/frame/geometry.hpp"
#include "stage/frame/image.hpp"

struct ImDrawList;

namespace sori::stage {

struct SpriteStyle {
  /// The part of the image to draw, in its pixels. Empty means all of it.
  Rect source;
  /// A negative one flips it.
  Vec2 scale{1, 1};
  /// Clockwise, in radians.
  float rotation = 0;
  float opacity = 1;
  Colour tint;
  bool additive = false;
};

enum class Align { kLeft, kCentre, kRight };

struct TextStyle {
  /// The height of a line.
  float size = 17;
  Colour colour = palette::kText;
  Align align = Align::kLeft;
  bool bold = false;
  /// Lines break at this width. 0 means never.
  float wrap = 0;
};

/// Something to draw on, for one picture. It is a light handle with its own coordinates and clipping.
class Canvas {
 public:
  /// Draws into this area of a Dear ImGui list, such as ImGui::GetWindowDrawList(). (0, 0) is the area's corner.
  Canvas(ImDrawList& list, Rect area);

  /// A canvas of this size, scaled to fit in the middle of this one, or of an area of it.
  Canvas fitted(Vec2 size) const { return fitted(size, bounds()); }
  Canvas fitted(Vec2 size, Rect area) const;
  /// A canvas for just that area.
  Canvas part(Rect area) const { return fitted(area.size(), area); }

  Vec2 size() const { return size_; }
  Rect bounds() const { return {0, 0, size_.x, size_.y}; }
  /// Between this canvas's coordinates and the window's, which events use.
  Vec2 to_window(Vec2 point) const { return origin_ + point * scale_; }
  Rect area_in_window(Rect rect) const { return Rect::around(to_window(rect.centre()), rect.size() * scale_); }
  Vec2 from_window(Vec2 point) const { return (point - origin_) / scale_; }

  /// Sprites of one image that follow each other are drawn as one batch.
  void sprite(const Image& image, Vec2 centre, const SpriteStyle& style = {}) const;

  void fill(Rect rect, Colour colour, float rounding = 0) const;
  void gradient(Rect rect, Colour top, Colour bottom) const;
  void outline(Rect rect, Colour colour, float width = 1, float rounding = 0) const;
  void disc(Vec2 centre, float radius, Colour colour) const;
  void ring(Vec2 centre, float radius, Colour colour, float width = 1) const;
  void line(Vec2 from, Vec2 to, Colour colour, float width = 1) const;
  void polyline(std::span<const Vec2> points, Colour colour, float width = 1) const;
  /// It must be convex, with its corners in clockwise order.
  void polygon(std::span<const Vec2> corners, Colour colour) const;

  /// UTF-8, with the top of its first line at `at`.
  void text(Vec2 at, std::string_view text, const TextStyle& style = {}) const;
  Vec2 measure(std::string_view text, const TextStyle& style = {}) const;

 private:
  class Clipped;

  ImDrawList* list_;
  Vec2 origin_;
  Vec2 size_;
  float scale_ = 1;
  /// In the window's pixels.
  Vec2 clip_from_;
  Vec2 clip_to_;
};

}  // namespace sori::stage

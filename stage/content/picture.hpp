#pragma once

#include <functional>
#include <string>
#include <vector>

#include "stage/frame/colour.hpp"
#include "stage/frame/geometry.hpp"

namespace sori::stage {

/// How many pixels a point is outside a shape. It is negative inside. Too little is safe, and too much is not.
using Shape = std::function<float(Vec2)>;

namespace shape {

Shape circle(Vec2 centre, float radius);
Shape box(Rect rect, float rounding = 0);
/// A line with round ends.
Shape capsule(Vec2 from, Vec2 to, float radius);
Shape polygon(std::vector<Vec2> corners);
Shape outline(Shape inner, float width);
/// The right half, and its mirror image on the left.
Shape mirrored(Shape half);

}  // namespace shape

/// Art under construction, transparent at first. Edges are smoothed.
class Picture {
 public:
  Picture(int width, int height);
  /// A sprite sheet of cells in a row. `paint` is given each cell and its index.
  static Picture sheet(int cell_width, int cell_height, int cells, const std::function<void(Picture&, int)>& paint);

  // Points are measured from the picture's centre.

  /// Lays a colour over each pixel.
  void shade(const std::function<Colour(Vec2)>& colour_at);
  void fill(const Shape& shape, Colour colour);
  void fill(const Shape& shape, const std::function<Colour(Vec2)>& colour_at);
  /// Fills the shape and fades to nothing `reach` pixels outside it.
  void glow(const Shape& shape, Colour colour, float reach);

  /// The bytes of a PNG file.
  std::string png() const;

 private:
  Vec2 point_of(int x, int y) const;
  void lay(int x, int y, Colour over);
  /// Shades only the pixels within `reach` of the shape. `colour_at` is given the distance too.
  void shade_near(const Shape& shape, float reach, const std::function<Colour(Vec2, float)>& colour_at);

  int width_;
  int height_;
  std::vector<Colour> pixels_;
};

}  // namespace sori::stage

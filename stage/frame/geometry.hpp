#pragma once

#include <cmath>

namespace sori::stage {

/// A point or a step on the screen: +x is right and +y is down.
struct Vec2 {
  float x = 0;
  float y = 0;

  constexpr Vec2 operator+(Vec2 other) const { return {x + other.x, y + other.y}; }
  constexpr Vec2 operator-(Vec2 other) const { return {x - other.x, y - other.y}; }
  constexpr Vec2 operator*(float factor) const { return {x * factor, y * factor}; }
  constexpr Vec2 operator/(float divisor) const { return {x / divisor, y / divisor}; }
  constexpr Vec2& operator+=(Vec2 other) { return *this = *this + other; }
  constexpr Vec2& operator-=(Vec2 other) { return *this = *this - other; }
  bool operator==(const Vec2&) const = default;
};

constexpr float dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
inline float length(Vec2 step) { return std::sqrt(dot(step, step)); }

struct Rect {
  float x = 0;
  float y = 0;
  float width = 0;
  float height = 0;

  static constexpr Rect around(Vec2 centre, Vec2 size) {
    return {centre.x - size.x / 2, centre.y - size.y / 2, size.x, size.y};
  }
  constexpr Vec2 corner() const { return {x, y}; }
  constexpr Vec2 size() const { return {width, height}; }
  constexpr Vec2 centre() const { return corner() + size() / 2; }
  constexpr Rect grown(float by) const { return {x - by, y - by, width + 2 * by, height + 2 * by}; }
  constexpr bool contains(Vec2 point) const {
    return point.x >= x && point.y >= y && point.x < x + width && point.y < y + height;
  }
};

}  // namespace sori::stage

#include "canvas.hpp"

#include <stb_easy_font.h>

#include <algorithm>

#include "png.hpp"

namespace sori::cli {
namespace {

constexpr int kTextScale = 2;
constexpr int kCapitalHeight = 7;
constexpr std::size_t kMostCornersInALetter = 64;

// As stb_easy_font writes them, four to a rectangle.
struct Corner {
  float x, y, z;
  std::uint32_t colour;
};

}  // namespace

Canvas::Canvas(int width, int height, Colour background)
    : width_(width), height_(height), pixels_(static_cast<std::size_t>(width) * height, background) {}

void Canvas::fill(int left, int top, int width, int height, Colour colour) {
  for (int y = std::max(top, 0); y < std::min(top + height, height_); ++y) {
    for (int x = std::max(left, 0); x < std::min(left + width, width_); ++x) pixels_[y * width_ + x] = colour;
  }
}

void Canvas::write(int x, int y, std::string_view text, Colour colour, Align align) {
  std::string letters(text);
  // The font indexes its tables without a check.
  std::erase_if(letters, [](char c) { return c < ' ' || c > '~'; });
  const int width = stb_easy_font_width(letters.data()) * kTextScale;
  const int left = x - (align == Align::kLeft ? 0 : align == Align::kCentre ? width / 2 : width);
  const int top = y - kCapitalHeight * kTextScale / 2;

  std::vector<Corner> corners(letters.size() * kMostCornersInALetter);
  const int count = stb_easy_font_print(0, 0, letters.data(), nullptr, corners.data(),
                                        static_cast<int>(corners.size() * sizeof(Corner)));
  const auto scaled = [](float length) { return static_cast<int>(length) * kTextScale; };
  for (int i = 0; i < count; ++i) {
    const Corner& near = corners[4 * i];
    const Corner& far = corners[4 * i + 2];
    fill(left + scaled(near.x), top + scaled(near.y), scaled(far.x - near.x), scaled(far.y - near.y), colour);
  }
}

std::string Canvas::png() const { return encode_png(pixels_, width_, height_); }

}  // namespace sori::cli

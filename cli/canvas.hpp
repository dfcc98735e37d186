#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace sori::cli {

struct Colour {
  std::uint8_t red = 0;
  std::uint8_t green = 0;
  std::uint8_t blue = 0;
};

/// A picture to draw rectangles and ASCII text on. What falls outside it is left out.
class Canvas {
 public:
  enum class Align { kLeft, kCentre, kRight };

  Canvas(int width, int height, Colour background);

  void fill(int left, int top, int width, int height, Colour colour);
  /// One line, with its middle at height `y`.
  void write(int x, int y, std::string_view text, Colour colour, Align align = Align::kLeft);

  /// The bytes of a PNG file.
  std::string png() const;

 private:
  int width_;
  int height_;
  std::vector<Colour> pixels_;
};

}  // namespace sori::cli

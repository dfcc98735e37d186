#pragma once

#include <cstdint>

namespace sori::stage {

/// Each part runs from 0 to 1.
struct Colour {
  float red = 1;
  float green = 1;
  float blue = 1;
  float alpha = 1;

  constexpr Colour faded(float opacity) const { return {red, green, blue, alpha * opacity}; }

  /// As Dear ImGui and Image hold it: red in the lowest byte.
  constexpr std::uint32_t packed() const { return byte(red) | byte(green) << 8 | byte(blue) << 16 | byte(alpha) << 24; }

 private:
  static constexpr std::uint32_t byte(float part) {
    return part > 0 ? (part < 1 ? (static_cast<std::uint32_t>(part * 510) + 1) / 2 : 255) : 0;
  }
};

/// From 0xRRGGBB.
constexpr Colour rgb(std::uint32_t hex) {
  const auto part = [hex](int shift) { return static_cast<float>(hex >> shift & 255) / 255; };
  return {part(16), part(8), part(0)};
}

/// `from` at 0, and `to` at 1.
constexpr Colour blend(Colour from, Colour to, float share) {
  const auto part = [share](float a, float b) { return a + (b - a) * share; };
  return {part(from.red, to.red), part(from.green, to.green), part(from.blue, to.blue), part(from.alpha, to.alpha)};
}

/// The colours that all scenes share.
namespace palette {

inline constexpr Colour kBackground = rgb(0x0e1119);
inline constexpr Colour kPanel = rgb(0x171c28);
inline constexpr Colour kControl = rgb(0x252d3f);
inline constexpr Colour kLine = rgb(0x333d54);
inline constexpr Colour kText = rgb(0xe8ecf4);
inline constexpr Colour kDimText = rgb(0x8e99b0);
inline constexpr Colour kTeal = rgb(0x3fd6c0);
inline constexpr Colour kBlue = rgb(0x5aa9ff);
inline constexpr Colour kViolet = rgb(0xa98bff);
inline constexpr Colour kPink = rgb(0xff7ab8);
inline constexpr Colour kRed = rgb(0xff6b6b);
inline constexpr Colour kAmber = rgb(0xffc457);
inline constexpr Colour kGreen = rgb(0x7be08a);
inline constexpr Colour kAccent = kTeal;

}  // namespace palette
}  // namespace sori::stage

#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "sori/result.hpp"
#include "stage/frame/geometry.hpp"

namespace sori::stage {

inline constexpr int kMaxImageSide = 8192;

/// Rows of Colour::packed pixels.
struct Bitmap {
  int width = 0;
  int height = 0;
  std::vector<std::uint32_t> pixels;

  std::uint32_t at(int x, int y) const { return pixels[y * width + x]; }
  Result<> save_png(const std::string& path) const;
};

/// Reads a PNG, JPEG, BMP, GIF or TGA file.
Result<Bitmap> load_bitmap(const std::string& path);

class Image;

/// What an ImTextureID points to.
struct Texture {
  const Image* image;
  bool additive;
};

/// A bitmap that is ready to be drawn. It must live until the picture has been shown: Stage::image sees to that.
class Image {
 public:
  explicit Image(Bitmap bitmap);
  Image(const Image&) = delete;
  Image& operator=(const Image&) = delete;

  Vec2 size() const { return {static_cast<float>(bitmap_.width), static_cast<float>(bitmap_.height)}; }
  /// A sheet's cell, counted along its rows.
  Rect cell(int index, Vec2 cell_size) const;
  /// For ImGui::Image. An additive one brightens what is under it.
  void* texture(bool additive = false) const { return additive ? &additive_ : &plain_; }

  /// Its colours are multiplied by their alpha, so that blending neighbours leaves no dark fringe. Padding
  /// follows the last row, so that the rasteriser can read a little past any pixel.
  const Bitmap& premultiplied() const { return bitmap_; }
  /// The window's copy on the graphics card, which goes when the image does.
  mutable std::shared_ptr<void> uploaded;

 private:
  Bitmap bitmap_;
  mutable Texture plain_{this, false};
  mutable Texture additive_{this, true};
};

/// A Colour::packed pixel with its colour multiplied by its alpha.
constexpr std::uint32_t premultiply(std::uint32_t pixel) {
  const std::uint32_t alpha = pixel >> 24;
  const std::uint32_t share = alpha + (alpha >> 7);
  return ((pixel & 0xff00ff) * share >> 8 & 0xff00ff) | ((pixel & 0xff00) * share >> 8 & 0xff00) | alpha << 24;
}

}  // namespace sori::stage

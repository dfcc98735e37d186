#include "stage/frame/image.hpp"

#include <fmt/core.h>
#include <stb_image.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstring>

#include "cli/png.hpp"
#include "sori/save_file.hpp"

namespace sori::stage {

Result<> Bitmap::save_png(const std::string& path) const {
  return save_file(path, cli::encode_png(pixels, width, height));
}

Result<Bitmap> load_bitmap(const std::string& path) {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rb"), std::fclose);
  if (!file) return fail(fmt::format("{}: cannot read it: {}", path, std::strerror(errno)));
  Bitmap bitmap;
  if (stbi_info_from_file(file.get(), &bitmap.width, &bitmap.height, nullptr) == 0) {
    return fail(path + ": it is not a PNG, JPEG, BMP, GIF or TGA picture");
  }
  if (std::max(bitmap.width, bitmap.height) > kMaxImageSide) {
    return fail(fmt::format("{}: it is {} by {} pixels, and the most is {} a side", path, bitmap.width, bitmap.height,
                            kMaxImageSide));
  }
  const std::unique_ptr<stbi_uc, void (*)(void*)> bytes(
      stbi_load_from_file(file.get(), &bitmap.width, &bitmap.height, nullptr, 4), stbi_image_free);
  if (!bytes || bitmap.width < 1 || bitmap.height < 1) return fail(path + ": the picture is damaged");
  bitmap.pixels.resize(bitmap.width * bitmap.height);
  std::memcpy(bitmap.pixels.data(), bytes.get(), bitmap.pixels.size() * 4);
  return bitmap;
}

Image::Image(Bitmap bitmap) : bitmap_(std::move(bitmap)) {
  for (std::uint32_t& pixel : bitmap_.pixels) pixel = premultiply(pixel);
  bitmap_.pixels.resize(bitmap_.pixels.size() + bitmap_.width + 3);
}

Rect Image::cell(int index, Vec2 cell_size) const {
  const int columns = std::max(1, static_cast<int>(size().x / std::max(cell_size.x, 1.0F)));
  const int row = index / columns;
  return {static_cast<float>(index % columns) * cell_size.x, static_cast<float>(row) * cell_size.y, cell_size.x,
          cell_size.y};
}

}  // namespace sori::stage

#pragma once

#include <stb_image_write.h>

#include <string>
#include <vector>

namespace sori::cli {

/// The bytes of a PNG file, from rows of pixels whose bytes are red, green, blue and, if there are four, alpha.
template <class Pixel>
std::string encode_png(const std::vector<Pixel>& pixels, int width, int height) {
  constexpr int kChannels = sizeof(Pixel);
  static_assert(kChannels == 3 || kChannels == 4);
  std::string bytes;
  const auto append = [](void* to, void* data, int size) {
    static_cast<std::string*>(to)->append(static_cast<const char*>(data), size);
  };
  stbi_write_png_to_func(append, &bytes, width, height, kChannels, pixels.data(), width * kChannels);
  return bytes;
}

}  // namespace sori::cli

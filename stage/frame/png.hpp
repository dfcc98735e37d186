#pragma once

#include <stb_image_write.h>

#include <cstdint>
#include <span>
#include <string>

namespace sori::stage {

/// The bytes of a PNG file, from rows of Colour::packed pixels.
inline std::string encode_png(std::span<const std::uint32_t> pixels, int width, int height) {
  std::string bytes;
  const auto append = [](void* to, void* data, int size) {
    static_cast<std::string*>(to)->append(static_cast<const char*>(data), size);
  };
  stbi_write_png_to_func(append, &bytes, width, height, 4, pixels.data(), width * 4);
  return bytes;
}

}  // namespace sori::stage

#pragma once

#include <cstddef>
#include <cstdint>

#include "stage/frame/image.hpp"

namespace sori::stage {

/// A straight walk over an image, in 65,536ths of a texel.
struct TexelWalk {
  int u = 0;
  int v = 0;
  int u_step = 0;
  int v_step = 0;
};

/// The rasteriser's inner loop: lays filtered texels, times a premultiplied tint, over `count` pixels of a row. `room`
/// is how many pixels there are from `row` to the end of its bitmap.
void lay_texels(std::uint32_t* row, int count, std::ptrdiff_t room, const Texture& texture, const TexelWalk& walk,
                std::uint32_t tint);

}  // namespace sori::stage

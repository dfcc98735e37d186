#include "stage/frame/texel_row.hpp"

#include <algorithm>
#include <cstring>

// Four pixels at a time, in the vector types of GCC and Clang. These need no more than SSE2 or NEON.
namespace sori::stage {
namespace {

using Pixels = std::uint32_t __attribute__((vector_size(16)));
using Places = std::int32_t __attribute__((vector_size(16)));
using Pairs = std::uint64_t __attribute__((vector_size(16)));
using Parts = std::uint16_t __attribute__((vector_size(16)));
using SignedParts = std::int16_t __attribute__((vector_size(16)));

/// Pixels with room for a multiplication.
struct Spread {
  Parts red_blue;
  Parts green_alpha;
};

inline Spread spread(Pixels pixels) { return {Parts(pixels) & 255, Parts(pixels) >> 8}; }
/// Each pixel's number, in both of its parts.
inline Parts doubled(Pixels numbers) { return Parts(numbers | numbers << 16); }
inline Parts saturated(Parts parts) { return Parts(SignedParts(parts) > 255 ? 255 : SignedParts(parts)); }
inline Places held_to(Places places, int last) {
  places &= ~(places >> 31);
  return places > last ? last : places;
}

inline bool is_whole(int place) { return ((place + 128) & 0xffff) < 256; }

/// `share` is out of 256. What overflows on the way cancels out.
inline Spread mixed(const Spread& from, const Spread& to, Parts share) {
  return {((from.red_blue << 8) + (to.red_blue - from.red_blue) * share) >> 8,
          ((from.green_alpha << 8) + (to.green_alpha - from.green_alpha) * share) >> 8};
}

/// Blends four texels with those to their right.
inline Spread mixed_across(const std::uint32_t* texels, Places at, Parts share) {
  const auto pair = [&](int lane) {
    std::uint64_t both = 0;
    std::memcpy(&both, texels + at[lane], sizeof both);
    return both;
  };
  const auto first = Pixels(Pairs{pair(0), pair(1)});
  const auto second = Pixels(Pairs{pair(2), pair(3)});
  return mixed(spread(__builtin_shufflevector(first, second, 0, 2, 4, 6)),
               spread(__builtin_shufflevector(first, second, 1, 3, 5, 7)), share);
}

}  // namespace

void lay_texels(std::uint32_t* row, int count, std::ptrdiff_t room, const Texture& texture, const TexelWalk& walk,
                std::uint32_t tint) {
  constexpr Pixels kLanes{0, 1, 2, 3};
  const Bitmap& image = texture.image->premultiplied();
  const std::uint32_t* const texels = image.pixels.data();
  const int width = image.width;
  const int last_u = (width - 1) << 16;
  const int last_v = (image.height - 1) << 16;
  const Spread tints = spread(Pixels{} + tint);
  const std::uint32_t covers = texture.additive ? 0 : 255;

  // A backdrop at its own size needs no filter.
  const int first_column = (walk.u + 0x8000) >> 16;
  const int first_row = (walk.v + 0x8000) >> 16;
  const bool is_copy = walk.u_step == 0x10000 && walk.v_step == 0 && is_whole(walk.u) && is_whole(walk.v) &&
                       first_column >= 0 && first_column + count <= width && first_row >= 0 && first_row < image.height;

  // These are unsigned so that an absurd step wraps round, and is then held to the image.
  const auto u_step = static_cast<std::uint32_t>(walk.u_step);
  const auto v_step = static_cast<std::uint32_t>(walk.v_step);
  Pixels us = Pixels{0, u_step, 2 * u_step, 3 * u_step} + static_cast<std::uint32_t>(walk.u);
  Pixels vs = Pixels{0, v_step, 2 * v_step, 3 * v_step} + static_cast<std::uint32_t>(walk.v);
  for (int x = 0; x < count; x += 4, us += 4 * u_step, vs += 4 * v_step) {
    Spread over;
    if (is_copy) {
      Pixels four;
      std::memcpy(&four, texels + first_row * width + first_column + x, sizeof four);
      over = spread(four);
    } else {
      const Places u = held_to(Places(us), last_u);
      const Places v = held_to(Places(vs), last_v);
      const Places at = (v >> 16) * width + (u >> 16);
      const Parts across = doubled(Pixels(u) >> 8 & 255);
      // At the image's edge this reads into its padding, with a share of 0.
      over = mixed(mixed_across(texels, at, across), mixed_across(texels + width, at, across),
                   doubled(Pixels(v) >> 8 & 255));
    }
    const auto in_row = Parts(Places(kLanes) < count - x);
    over = {over.red_blue * (tints.red_blue + 1) >> 8 & in_row,
            over.green_alpha * (tints.green_alpha + 1) >> 8 & in_row};

    const auto lay_over = [&](std::size_t bytes) {
      Pixels pixels{};
      std::memcpy(&pixels, row + x, bytes);
      const Spread under = spread(pixels);
      const Parts kept = 256 - doubled(Pixels(over.green_alpha) >> 16 & covers);
      pixels = Pixels(saturated(over.red_blue + (under.red_blue * kept >> 8)) |
                      saturated(over.green_alpha + (under.green_alpha * kept >> 8)) << 8);
      std::memcpy(row + x, &pixels, bytes);
    };
    if (room - x >= 4) {
      lay_over(sizeof(Pixels));
    } else {
      lay_over((room - x) * sizeof(std::uint32_t));
    }
  }
}

}  // namespace sori::stage

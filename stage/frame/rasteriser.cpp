#include "stage/frame/rasteriser.hpp"

#include <imgui.h>

#include <algorithm>
#include <array>
#include <span>

#include "stage/frame/texel_row.hpp"
#include "stage/frame/theme.hpp"

namespace sori::stage {
namespace {

// A pixel's four parts, with 16 bits each, so that one multiplication scales them all.
using Wide = std::uint64_t;
constexpr Wide kWideParts = 0x00ff00ff00ff00ff;

inline Wide widen(std::uint32_t pixel) { return (pixel | Wide{pixel} << 24) & kWideParts; }
inline std::uint32_t narrow(Wide pixel) { return static_cast<std::uint32_t>(pixel | pixel >> 24); }
/// `share` is out of 256.
inline Wide between(Wide from, Wide to, Wide share) { return (from * (256 - share) + to * share) >> 8 & kWideParts; }

inline Wide tinted(Wide pixel, Wide tint) {
  const auto part = [&](int shift) { return ((pixel >> shift & 255) * ((tint >> shift & 255) + 1)) >> 8 << shift; };
  return part(0) | part(16) | part(32) | part(48);
}

inline void lay(std::uint32_t& under, Wide over, bool additive) {
  const Wide sum = over + (widen(under) * (additive ? 256 : 256 - (over >> 48)) >> 8 & kWideParts);
  under = narrow((sum | (sum >> 8 & 0x0001000100010001) * 255) & kWideParts);
}

/// Blends the four texels around a place, which is in 65,536ths of a texel.
inline Wide sample(const Bitmap& image, int u, int v) {
  u = std::clamp(u, 0, (image.width - 1) << 16);
  v = std::clamp(v, 0, (image.height - 1) << 16);
  const std::uint32_t* texel = image.pixels.data() + (v >> 16) * image.width + (u >> 16);
  const int across = u >> 8 & 255;
  const int down = v >> 8 & 255;
  const int right = across != 0 ? 1 : 0;
  const std::uint32_t* below = texel + (down != 0 ? image.width : 0);
  if ((texel[0] | texel[right] | below[0] | below[right]) == 0) return 0;
  return between(between(widen(texel[0]), widen(texel[right]), across),
                 between(widen(below[0]), widen(below[right]), across), down);
}

/// A value that changes evenly over a face.
struct Slope {
  float base;
  Vec2 per_pixel;

  float at(Vec2 from_first_corner) const { return base + dot(per_pixel, from_first_corner); }
};

/// A triangle or a parallelogram.
class Face {
 public:
  Face(std::span<const ImDrawVert> corners, const Texture& texture)
      : corners_(corners), texture_(texture), image_(texture.image->premultiplied()) {}

  void draw(Bitmap& target, const ImVec4& clip) {
    side_ = from_imgui(corners_[1].pos) - from_imgui(corners_[0].pos);
    diagonal_ = from_imgui(corners_[2].pos) - from_imgui(corners_[0].pos);
    area_ = side_.x * diagonal_.y - side_.y * diagonal_.x;
    const bool is_drawable = std::abs(area_) > 1e-4F && std::abs(area_) < 1e12F;
    if (!is_drawable) return;
    prepare();

    struct Edge {
      Vec2 top;
      float bottom;
      float lean;
    };
    std::array<Edge, 4> edges{};
    float top = clip.w;
    float bottom = clip.y;
    for (std::size_t i = 0; i < corners_.size(); ++i) {
      Vec2 from = from_imgui(corners_[i].pos);
      Vec2 to = from_imgui(corners_[i + 1 < corners_.size() ? i + 1 : 0].pos);
      // Neighbours reckon a shared edge alike, so each pixel along it goes to just one of them.
      if (from.y > to.y) std::swap(from, to);
      edges[i] = {from, to.y, to.y > from.y ? (to.x - from.x) / (to.y - from.y) : 0};
      top = std::min(top, from.y);
      bottom = std::max(bottom, to.y);
    }
    const int end = first_pixel(std::min(bottom, clip.w));
    const int begin = first_pixel(std::clamp(top, clip.y, std::max(clip.y, clip.w)));
    if (begin < end) warm(target, begin, end);
    for (int y = begin; y < end; ++y) {
      const float middle = static_cast<float>(y) + 0.5F;
      float left = clip.z;
      float right = clip.x;
      for (const Edge& edge : edges) {
        if (middle < edge.top.y || middle >= edge.bottom) continue;
        const float x = edge.top.x + (middle - edge.top.y) * edge.lean;
        left = std::min(left, x);
        right = std::max(right, x);
      }
      const int from = first_pixel(std::max(left, clip.x));
      const int count = first_pixel(std::min(right, clip.z)) - from;
      if (count <= 0) continue;
      const Vec2 start = Vec2{static_cast<float>(from) + 0.5F, middle} - from_imgui(corners_[0].pos);
      draw_row(target.pixels.data() + y * target.width + from, count, target.pixels.data() + target.pixels.size(),
               start);
    }
  }

 private:
  // Each row of a small sprite would otherwise wait for memory in turn. GCC drops a call that only prefetches.
  [[gnu::always_inline]] void warm(const Bitmap& target, int begin, int end) const {
    const float middle = corners_[0].pos.x + diagonal_.x / 2;
    for (const float side : {-8.0F, 8.0F}) {
      const auto x = static_cast<int>(std::clamp(middle + side, 0.0F, static_cast<float>(target.width - 1)));
      for (int y = begin; y < std::min(end, begin + 40); ++y)
        __builtin_prefetch(&target.pixels[y * target.width + x], 1);
    }
  }

  /// The first whose middle is at or after this place, which is not negative.
  static int first_pixel(float place) {
    const int whole = static_cast<int>(place);
    return whole + (place - static_cast<float>(whole) > 0.5F ? 1 : 0);
  }
  static int fixed(float texels) { return static_cast<int>(std::clamp(texels, -16000.0F, 16000.0F) * 65536); }

  template <class Value>
  Slope slope_of(Value value) const {
    const float base = value(corners_[0]);
    const float along = value(corners_[1]) - base;
    const float across = value(corners_[2]) - base;
    return {base, Vec2{along * diagonal_.y - across * side_.y, across * side_.x - along * diagonal_.x} / area_};
  }

  void prepare() {
    u_ = slope_of([&](const ImDrawVert& corner) { return corner.uv.x * static_cast<float>(image_.width) - 0.5F; });
    v_ = slope_of([&](const ImDrawVert& corner) { return corner.uv.y * static_cast<float>(image_.height) - 0.5F; });
    u_step_ = static_cast<int>(std::lround(std::clamp(u_.per_pixel.x, -16000.0F, 16000.0F) * 65536));
    v_step_ = static_cast<int>(std::lround(std::clamp(v_.per_pixel.x, -16000.0F, 16000.0F) * 65536));
    textured_ = u_.per_pixel != Vec2{} || v_.per_pixel != Vec2{};
    shaded_ = corners_[0].col != corners_[1].col || corners_[0].col != corners_[2].col;
    if (!shaded_) return;
    for (int part = 0; part < 4; ++part) {
      shades_[part] = slope_of(
          [&](const ImDrawVert& corner) { return static_cast<float>(premultiply(corner.col) >> 8 * part & 255); });
    }
  }

  Wide tint_at(Vec2 place) const {
    if (!shaded_) return widen(premultiply(corners_[0].col));
    std::uint32_t pixel = 0;
    for (int part = 0; part < 4; ++part) {
      pixel |= static_cast<std::uint32_t>(std::clamp(shades_[part].at(place) + 0.5F, 0.0F, 255.0F)) << 8 * part;
    }
    return widen(pixel);
  }

  void draw_row(std::uint32_t* row, int count, const std::uint32_t* end, Vec2 start) const {
    const bool additive = texture_.additive;
    const Wide first = tint_at(start);
    const Wide last = shaded_ ? tint_at(start + Vec2{static_cast<float>(count - 1), 0}) : first;
    const int u = fixed(u_.at(start));
    const int v = fixed(v_.at(start));
    if (!textured_ && first == last) {
      const Wide colour = tinted(sample(image_, u, v), first);
      if (colour >> 48 == 255 && !additive) return (void)std::fill_n(row, count, narrow(colour));
      for (int x = 0; x < count; ++x) lay(row[x], colour, additive);
      return;
    }
    TexelWalk walk{u, v, u_step_, v_step_};
    if (first == last) return lay_texels(row, count, end - row, texture_, walk, narrow(first));
    for (int x = 0; x < count; ++x) {
      const Vec2 place = start + Vec2{static_cast<float>(x), 0};
      walk = {fixed(u_.at(place)), fixed(v_.at(place))};
      lay_texels(row + x, 1, end - row - x, texture_, walk, narrow(between(first, last, 256 * x / (count - 1))));
    }
  }

  std::span<const ImDrawVert> corners_;
  const Texture& texture_;
  const Bitmap& image_;
  Vec2 side_;
  Vec2 diagonal_;
  float area_ = 0;
  bool textured_ = false;
  bool shaded_ = false;
  Slope u_{};
  Slope v_{};
  int u_step_ = 0;
  int v_step_ = 0;
  std::array<Slope, 4> shades_{};
};

// Sprites, letters and rectangles come as two triangles, and cost about half as much as one face.
bool is_parallelogram(const std::array<ImDrawVert, 4>& corners) {
  const auto skew = [&](ImVec2 ImDrawVert::*part) {
    return length(from_imgui(corners[0].*part) + from_imgui(corners[2].*part) - from_imgui(corners[1].*part) -
                  from_imgui(corners[3].*part));
  };
  return corners[0].col == corners[1].col && corners[0].col == corners[2].col && corners[0].col == corners[3].col &&
         skew(&ImDrawVert::pos) < 0.01F && skew(&ImDrawVert::uv) < 1e-5F;
}

void draw_command(const ImDrawList& list, const ImDrawCmd& command, Bitmap& target) {
  const auto width = static_cast<float>(target.width);
  const auto height = static_cast<float>(target.height);
  const ImVec4 clip{std::clamp(command.ClipRect.x, 0.0F, width), std::clamp(command.ClipRect.y, 0.0F, height),
                    std::clamp(command.ClipRect.z, 0.0F, width), std::clamp(command.ClipRect.w, 0.0F, height)};
  const ImDrawVert* vertices = list.VtxBuffer.Data + command.VtxOffset;
  const ImDrawIdx* index = list.IdxBuffer.Data + command.IdxOffset;
  for (const ImDrawIdx* end = index + command.ElemCount; index < end;) {
    std::array<ImDrawVert, 4> corners{vertices[index[0]], vertices[index[1]], vertices[index[2]]};
    const bool paired = end - index >= 6 && index[3] == index[0] && index[4] == index[2];
    if (paired) corners[3] = vertices[index[5]];
    const bool whole = paired && is_parallelogram(corners);
    Face({corners.data(), whole ? 4U : 3U}, *static_cast<const Texture*>(command.TextureId)).draw(target, clip);
    index += whole ? 6 : 3;
  }
}

}  // namespace

void rasterise(const ImDrawData& picture, Bitmap& target) {
  target.width = static_cast<int>(picture.DisplaySize.x);
  target.height = static_cast<int>(picture.DisplaySize.y);
  target.pixels.assign(target.width * target.height, palette::kBackground.packed());
  for (const ImDrawList* list : std::span(picture.CmdLists, picture.CmdListsCount)) {
    for (const ImDrawCmd& command : list->CmdBuffer) draw_command(*list, command, target);
  }
}

}  // namespace sori::stage

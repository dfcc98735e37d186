#include "stage/frame/canvas.hpp"

#include <imgui.h>

#include <algorithm>
#include <cfloat>

#include "stage/frame/theme.hpp"

namespace sori::stage {

/// Holds the canvas's clipping on its list. Dear ImGui joins neighbouring commands that turn out alike.
class Canvas::Clipped {
 public:
  explicit Clipped(const Canvas& canvas) : list_(canvas.list_) {
    list_->PushClipRect(to_imgui(canvas.clip_from_), to_imgui(canvas.clip_to_), true);
  }
  ~Clipped() { list_->PopClipRect(); }
  Clipped(const Clipped&) = delete;
  Clipped& operator=(const Clipped&) = delete;

  ImDrawList* operator->() const { return list_; }

 private:
  ImDrawList* list_;
};

Canvas::Canvas(ImDrawList& list, Rect area)
    : list_(&list), origin_(area.corner()), size_(area.size()), clip_from_(origin_), clip_to_(origin_ + size_) {}

Canvas Canvas::fitted(Vec2 size, Rect area) const {
  const float fit = size.x > 0 && size.y > 0 ? std::max(std::min(area.width / size.x, area.height / size.y), 1e-3F) : 1;
  Canvas inner = *this;
  inner.size_ = size;
  inner.scale_ = scale_ * fit;
  inner.origin_ = to_window(area.centre() - size * (fit / 2));
  const Vec2 end = inner.to_window(size);
  inner.clip_from_ = {std::max(clip_from_.x, inner.origin_.x), std::max(clip_from_.y, inner.origin_.y)};
  inner.clip_to_ = {std::min(clip_to_.x, end.x), std::min(clip_to_.y, end.y)};
  return inner;
}

void Canvas::sprite(const Image& image, Vec2 centre, const SpriteStyle& style) const {
  const Vec2 whole = image.size();
  const Rect source = style.source.width > 0 ? style.source : Rect{0, 0, whole.x, whole.y};
  const Vec2 turn = style.rotation == 0 ? Vec2{1, 0} : Vec2{std::cos(style.rotation), std::sin(style.rotation)};
  const Vec2 across = turn * (source.width * style.scale.x * scale_ / 2);
  const Vec2 down = Vec2{-turn.y, turn.x} * (source.height * style.scale.y * scale_ / 2);
  const Vec2 middle = to_window(centre);
  const float left = source.x / whole.x;
  const float top = source.y / whole.y;
  const float right = left + source.width / whole.x;
  const float bottom = top + source.height / whole.y;
  Clipped(*this)->AddImageQuad(image.texture(style.additive), to_imgui(middle - across - down),
                               to_imgui(middle + across - down), to_imgui(middle + across + down),
                               to_imgui(middle - across + down), {left, top}, {right, top}, {right, bottom},
                               {left, bottom}, style.tint.faded(style.opacity).packed());
}

void Canvas::fill(Rect rect, Colour colour, float rounding) const {
  Clipped(*this)->AddRectFilled(to_imgui(to_window(rect.corner())), to_imgui(to_window(rect.corner() + rect.size())),
                                colour.packed(), rounding * scale_);
}

void Canvas::gradient(Rect rect, Colour top, Colour bottom) const {
  Clipped(*this)->AddRectFilledMultiColor(to_imgui(to_window(rect.corner())),
                                          to_imgui(to_window(rect.corner() + rect.size())), top.packed(), top.packed(),
                                          bottom.packed(), bottom.packed());
}

void Canvas::outline(Rect rect, Colour colour, float width, float rounding) const {
  Clipped(*this)->AddRect(to_imgui(to_window(rect.corner())), to_imgui(to_window(rect.corner() + rect.size())),
                          colour.packed(), rounding * scale_, 0, width * scale_);
}

void Canvas::disc(Vec2 centre, float radius, Colour colour) const {
  Clipped(*this)->AddCircleFilled(to_imgui(to_window(centre)), radius * scale_, colour.packed());
}

void Canvas::ring(Vec2 centre, float radius, Colour colour, float width) const {
  Clipped(*this)->AddCircle(to_imgui(to_window(centre)), radius * scale_, colour.packed(), 0, width * scale_);
}

void Canvas::line(Vec2 from, Vec2 to, Colour colour, float width) const {
  Clipped(*this)->AddLine(to_imgui(to_window(from)), to_imgui(to_window(to)), colour.packed(), width * scale_);
}

void Canvas::polyline(std::span<const Vec2> points, Colour colour, float width) const {
  for (const Vec2 point : points) list_->PathLineTo(to_imgui(to_window(point)));
  Clipped(*this)->PathStroke(colour.packed(), 0, width * scale_);
}

void Canvas::polygon(std::span<const Vec2> corners, Colour colour) const {
  for (const Vec2 corner : corners) list_->PathLineTo(to_imgui(to_window(corner)));
  Clipped(*this)->PathFillConvex(colour.packed());
}

void Canvas::text(Vec2 at, std::string_view text, const TextStyle& style) const {
  if (text.empty()) return;
  need_letters(text);
  if (style.align != Align::kLeft) at.x -= measure(text, style).x / (style.align == Align::kCentre ? 2.0F : 1.0F);
  const float size = style.size * scale_;
  Clipped(*this)->AddText(font_for(size, style.bold), size, to_imgui(to_window(at)), style.colour.packed(), text.data(),
                          text.data() + text.size(), style.wrap * scale_);
}

Vec2 Canvas::measure(std::string_view text, const TextStyle& style) const {
  if (text.empty()) return {0, style.size};
  const float size = style.size * scale_;
  const ImFont* font = font_for(size, style.bold);
  return from_imgui(font->CalcTextSizeA(size, FLT_MAX, style.wrap * scale_, text.data(), text.data() + text.size())) /
         scale_;
}

}  // namespace sori::stage

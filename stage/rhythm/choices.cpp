#include "stage/rhythm/choices.hpp"

#include <algorithm>

namespace sori::stage {
namespace {

constexpr Vec2 kChoiceSize{300, 44};
constexpr float kChoicePitch = 52;

}  // namespace

void Choices::offer(std::vector<Choice> choices) {
  choices_ = std::move(choices);
  boxes_.clear();
  selected_ = 0;
}

std::function<void()> Choices::handle(const Event& event) {
  if (choices_.empty()) return {};
  if (event.type == Event::Type::kKeyDown && (event.key == SDLK_UP || event.key == SDLK_DOWN)) {
    selected_ = (selected_ + (event.key == SDLK_DOWN ? 1 : choices_.size() - 1)) % choices_.size();
  }
  if (event.pressed(SDLK_RETURN) || event.pressed(SDLK_KP_ENTER) || event.pressed(SDLK_SPACE))
    return choices_[selected_].action;

  const bool is_click = event.clicked();
  const auto under = std::ranges::find_if(boxes_, [&](const Rect& box) { return box.contains(event.position); });
  if (under == boxes_.end() || (!is_click && event.type != Event::Type::kPointerMove)) return {};
  selected_ = under - boxes_.begin();
  return is_click ? choices_[selected_].action : nullptr;
}

float Choices::height() const { return kChoicePitch * static_cast<float>(choices_.size()); }

void Choices::draw(const Canvas& canvas, Vec2 top_middle) {
  boxes_.clear();
  for (std::size_t i = 0; i < choices_.size(); ++i) {
    const Rect box = Rect::around(top_middle + Vec2{0, kChoicePitch * (static_cast<float>(i) + 0.5F)}, kChoiceSize);
    canvas.fill(box, i == selected_ ? palette::kAccent : palette::kControl, 10);
    canvas.text(box.centre() - Vec2{0, 12}, choices_[i].label,
                {.size = 24,
                 .colour = i == selected_ ? palette::kBackground : palette::kText,
                 .align = Align::kCentre,
                 .bold = true});
    boxes_.push_back(canvas.area_in_window(box));
  }
}

}  // namespace sori::stage

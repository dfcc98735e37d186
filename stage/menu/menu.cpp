#include "stage/menu/menu.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdlib>

#include "sori/devices.hpp"
#include "stage/frame/spectrum_bars.hpp"
#include "stage/frame/stage.hpp"
#include "stage/menu/emblems.hpp"

namespace sori::stage {
namespace {

constexpr int kMenuColumns = 3;
constexpr Vec2 kCardSize{372, 236};
constexpr float kCardGap = 22;
constexpr float kMenuMargin = 60;
constexpr float kCardsTop = 160;
constexpr std::array kCardColours{palette::kTeal,  palette::kBlue,  palette::kViolet,
                                  palette::kGreen, palette::kAmber, palette::kPink};
// Moving over the cards plays a pentatonic scale, which suits every chord of the music.
constexpr std::array kCardSemitones{0.0F, 2.0F, 4.0F, 7.0F, 9.0F, 12.0F};

Rect card_box(int index) {
  const auto [row, column] = std::div(index, kMenuColumns);
  return {kMenuMargin + (kCardSize.x + kCardGap) * static_cast<float>(column),
          kCardsTop + (kCardSize.y + kCardGap) * static_cast<float>(row), kCardSize.x, kCardSize.y};
}

class Menu final : public Scene {
 public:
  Result<> init(const Arguments& /*arguments*/) override {
    cards_ = stage().scenes().subspan(1);
    const auto former = std::ranges::find(cards_, stage().came_from(), &SceneEntry::name);
    if (former != cards_.end()) selected_ = static_cast<int>(former - cards_.begin());
    bars_.emplace(audio().meter(audio().bus("master")), 56, 2'400);
    return {};
  }

  bool handle(const Event& event) override {
    if (event.type == Event::Type::kKeyDown) return handle_key(event);
    const bool is_click = event.clicked();
    if (!is_click && event.type != Event::Type::kPointerMove) return false;
    const auto under = std::ranges::find_if(boxes_, [&](const Rect& box) { return box.contains(event.position); });
    if (under == boxes_.end()) return false;
    is_click ? open(static_cast<int>(under - boxes_.begin())) : select(static_cast<int>(under - boxes_.begin()));
    return true;
  }

  void update() override {
    time_ += kStep;
    bars_->update();
  }

  void render(const Canvas& canvas) override {
    canvas.gradient(canvas.bounds(), rgb(0x141a2e), palette::kBackground);
    const Rect last = card_box(std::max(count(), 2 * kMenuColumns) - 1);
    const Canvas page = canvas.fitted({kDefaultSize.x, last.y + last.height + 66});
    const float right = page.size().x - kMenuMargin;
    page.text({kMenuMargin - 3, 34}, "Sori", {.size = 72, .bold = true});
    page.text({kMenuMargin + 120, 34}, "stage", {.size = 72, .colour = palette::kAccent});
    page.text({kMenuMargin, 110}, "Hear the engine, audition a bank, and find game code to copy.",
              {.size = 20, .colour = palette::kDimText});
    bars_->draw(page, {right - 560, 36, 560, 94}, palette::kTeal, palette::kViolet);

    boxes_.clear();
    for (int i = 0; i < count(); ++i) draw_card(page, i);

    const float foot = page.size().y - 42;
    const std::optional<DeviceInfo> output = audio().devices().active();
    page.text({kMenuMargin, foot},
              "Enter  open   ·   Esc  back here   ·   F11  full screen   ·   F3  frame rate   ·   Ctrl+Q  quit",
              {.colour = palette::kDimText});
    if (stage().is_unattended()) return;
    page.part({right - 460, foot, 460, 20})
        .text({460, 0}, output ? output->name : "No sound output",
              {.colour = output ? palette::kDimText : palette::kAmber, .align = Align::kRight});
  }

 private:
  int count() const { return static_cast<int>(cards_.size()); }

  bool handle_key(const Event& event) {
    switch (event.key) {
      case SDLK_LEFT:
        select(selected_ - 1);
        break;
      case SDLK_RIGHT:
        select(selected_ + 1);
        break;
      case SDLK_UP:
        select(selected_ - kMenuColumns);
        break;
      case SDLK_DOWN:
        select(selected_ + kMenuColumns);
        break;
      case SDLK_RETURN:
      case SDLK_KP_ENTER:
      case SDLK_SPACE:
        if (!event.repeat) open(selected_);
        break;
      default:
        if (event.scancode < SDL_SCANCODE_1 || event.scancode > SDL_SCANCODE_9 || event.repeat) return false;
        open(event.scancode - SDL_SCANCODE_1);
    }
    return true;
  }

  void select(int index) {
    if (index == selected_ || index < 0 || index >= count()) return;
    selected_ = index;
    audio().play("menu.move", {.pitch = std::exp2(kCardSemitones[index % kCardSemitones.size()] / 12),
                               .pan = static_cast<float>(index % kMenuColumns - 1) / 2});
  }

  void open(int index) {
    if (index >= count()) return;
    audio().play("menu.choose");
    stage().go_to(cards_[index].name);
  }

  void draw_card(const Canvas& page, int index) {
    const SceneEntry& entry = cards_[index];
    const Colour colour = kCardColours[index % kCardColours.size()];
    const bool is_selected = index == selected_;
    const Rect box = card_box(index);
    page.fill(box, blend(rgb(0x1a2030), colour, is_selected ? 0.09F : 0), 14);
    page.outline(box, is_selected ? colour : palette::kControl, is_selected ? 2 : 1, 14);
    draw_emblem(page.fitted(kEmblemSize, {box.x, box.y + 20, box.width, kEmblemSize.y}), entry.name, colour,
                static_cast<float>(time_.count()));
    page.text(box.corner() + Vec2{22, 134}, entry.title, {.size = 24, .bold = true});
    page.text(box.corner() + Vec2{box.width - 22, 139}, fmt::format("{}", index + 1),
              {.colour = colour, .align = Align::kRight, .bold = true});
    page.text(box.corner() + Vec2{22, 166}, entry.summary,
              {.size = 19, .colour = palette::kDimText, .wrap = box.width - 44});
    boxes_.push_back(page.area_in_window(box));
  }

  std::span<const SceneEntry> cards_;
  /// Where they were last drawn, in the window's pixels.
  std::vector<Rect> boxes_;
  int selected_ = 0;
  Seconds time_{0};
  std::optional<SpectrumBars> bars_;
};

}  // namespace

SceneEntry menu_entry() {
  return {.name = "menu",
          .title = "Stage",
          .summary = "Choose a scene.",
          .make = make_scene<Menu>,
          .bank = "menu/bank.json"};
}

}  // namespace sori::stage

#include "stage/driver/driver.hpp"

#include <SDL_keyboard.h>
#include <gtest/gtest.h>
#include <imgui.h>
#include <imgui_internal.h>

#include <algorithm>
#include <stdexcept>

#include "stage/program/scenes.hpp"

namespace sori::stage {
namespace {

/// What the latest picture holds.
struct Sightings {
  struct Widget {
    ImGuiID id;
    /// A label is hashed with the top of the id stack, or by a menu item with the one below.
    ImGuiID seeds[2];
    ImRect box;
  };
  struct Text {
    std::string text;
    ImRect box;
  };

  int picture = -1;
  std::vector<Widget> widgets;
  std::vector<Text> texts;
};

Sightings sightings;

Sightings& current_sightings() {
  if (sightings.picture != ImGui::GetFrameCount()) sightings = {ImGui::GetFrameCount()};
  return sightings;
}

}  // namespace

// The linker sends Dear ImGui's own calls through these.
bool real_item_add(const ImRect&, ImGuiID, const ImRect*, int) asm("__real__ZN5ImGui7ItemAddERK6ImRectjPS1_i");
bool spy_item_add(const ImRect&, ImGuiID, const ImRect*, int) asm("__wrap__ZN5ImGui7ItemAddERK6ImRectjPS1_i");
void real_add_text(ImDrawList*, const ImFont*, float, const ImVec2&, ImU32, const char*, const char*, float,
                   const ImVec4*) asm("__real__ZN10ImDrawList7AddTextEPK6ImFontfRK6ImVec2jPKcS7_fPK6ImVec4");
void spy_add_text(ImDrawList*, const ImFont*, float, const ImVec2&, ImU32, const char*, const char*, float,
                  const ImVec4*) asm("__wrap__ZN10ImDrawList7AddTextEPK6ImFontfRK6ImVec2jPKcS7_fPK6ImVec4");

bool spy_item_add(const ImRect& box, ImGuiID id, const ImRect* navigation_box, int flags) {
  const ImGuiWindow& window = *ImGui::GetCurrentWindowRead();
  const ImVector<ImGuiID>& stack = window.IDStack;
  if (id != 0 && window.ClipRect.Overlaps(box)) {
    ImRect visible = box;
    visible.ClipWith(window.ClipRect);
    current_sightings().widgets.push_back({id, {stack.back(), stack[std::max(stack.Size - 2, 0)]}, visible});
  }
  return real_item_add(box, id, navigation_box, flags);
}

void spy_add_text(ImDrawList* list, const ImFont* font, float size, const ImVec2& at, ImU32 colour, const char* begin,
                  const char* end, float wrap, const ImVec4* clip) {
  const ImVec2 extent = font ? font->CalcTextSizeA(size, FLT_MAX, wrap, begin, end) : ImGui::CalcTextSize(begin, end);
  current_sightings().texts.push_back(
      {end ? std::string(begin, end) : begin, {at, {at.x + extent.x, at.y + extent.y}}});
  real_add_text(list, font, size, at, colour, begin, end, wrap, clip);
}

StageOptions Driver::listening(StageOptions options) {
  if (options.scenes.empty()) options.scenes = all_scenes();
  options.listener = [this](const TapBlock& block) {
    recording_.insert(recording_.end(), block.samples.begin(), block.samples.end());
  };
  // With a back end the tap would come on another thread, and the back end keeps its own record.
  if (options.audio.backend) options.listener = nullptr;
  options.audio.log = [this](LogLevel level, std::string_view message) {
    if (level != LogLevel::kInfo) log_.emplace_back(message);
  };
  return options;
}

Driver::Driver(const std::string& scene, const Arguments& arguments, StageOptions options)
    : simulation_(listening(std::move(options))) {
  sightings = {};
  if (const Result<> started = stage().start(scene, arguments); !started)
    throw std::runtime_error(started.error().message);
  for (int i = 0; i < 2; ++i) stage().render(kDefaultSize);
}

std::string Driver::error_of(const std::string& scene, const Arguments& arguments) {
  try {
    const Driver driver(scene, arguments);
    return "";
  } catch (const std::runtime_error& error) {
    return error.what();
  }
}

test::Samples Driver::run(Seconds duration) {
  const auto before = std::ssize(recording_);
  step(static_cast<int>(std::lround(duration / kStep)));
  return {recording_.begin() + before, recording_.end()};
}

void Driver::step(int updates) {
  for (int i = 0; i < updates; ++i) simulation_.step();
}

void Driver::resize(Vec2 size) {
  simulation_.resize(size);
  step(2);
}

void Driver::send(Event event) {
  if (event.time == HostTime()) event.time = stage().now();
  stage().handle(event);
}

void Driver::key_down(SDL_Keycode key, Modifiers modifiers, HostTime time) {
  send({.type = Event::Type::kKeyDown,
        .time = time,
        .key = key,
        .scancode = SDL_GetScancodeFromName(SDL_GetKeyName(key)),
        .ctrl = modifiers.ctrl,
        .shift = modifiers.shift});
}

void Driver::key_up(SDL_Keycode key) {
  send({.type = Event::Type::kKeyUp, .key = key, .scancode = SDL_GetScancodeFromName(SDL_GetKeyName(key))});
}

void Driver::press(SDL_Keycode key, Modifiers modifiers) {
  key_down(key, modifiers);
  step();
  key_up(key);
  step(2);
}

void Driver::type(std::string_view text) {
  send({.type = Event::Type::kText, .text = std::string(text)});
  step(2);
}

void Driver::move_to(Vec2 point) {
  send({.type = Event::Type::kPointerMove, .position = point});
  step();
}

void Driver::send_button(Event::Type type, Button button) {
  send({.type = type, .position = stage().pointer(), .button = button});
  step();
}

void Driver::click(Vec2 point, Button button) {
  move_to(point);
  send_button(Event::Type::kButtonDown, button);
  send_button(Event::Type::kButtonUp, button);
  step(2);
}

void Driver::drag(Vec2 from, Vec2 to) {
  move_to(from);
  send_button(Event::Type::kButtonDown, Button::kLeft);
  move_to((from + to) / 2);
  move_to(to);
  send_button(Event::Type::kButtonUp, Button::kLeft);
  step();
}

void Driver::scroll(float notches) {
  send({.type = Event::Type::kWheel, .position = stage().pointer(), .wheel = notches});
  step(2);
}

void Driver::click(std::string_view label, int nth) {
  const std::optional<Rect> box = find(label, nth);
  ASSERT_TRUE(box) << "there is no \"" << label << "\" among:\n" << text();
  // A field's box takes in the label to its right, which does not answer to clicks.
  const std::string shown(label.substr(0, label.find("##")));
  const float beside = ImGui::GetIO().FontDefault->CalcTextSizeA(17, FLT_MAX, 0, shown.c_str()).x;
  click(box->centre() - Vec2{beside < box->width ? beside / 2 : 0, 0});
}

void Driver::enter(std::string_view label, std::string_view text, int nth) {
  key_down(SDLK_LCTRL, {.ctrl = true});
  click(label, nth);
  key_up(SDLK_LCTRL);
  press(SDLK_a, {.ctrl = true});
  text.empty() ? press(SDLK_BACKSPACE) : type(text);
  press(SDLK_RETURN);
}

std::optional<Rect> Driver::find(std::string_view label, int nth) {
  const auto rect = [](const ImRect& box) { return Rect{box.Min.x, box.Min.y, box.GetWidth(), box.GetHeight()}; };
  const std::string name(label);
  int skip = nth;
  for (const Sightings::Widget& widget : current_sightings().widgets) {
    const auto matches = [&](ImGuiID seed) { return ImHashStr(name.c_str(), 0, seed) == widget.id; };
    if (std::ranges::any_of(widget.seeds, matches) && skip-- == 0) return rect(widget.box);
  }
  skip = nth;
  for (const Sightings::Text& text : current_sightings().texts) {
    if (text.text == label && skip-- == 0) return rect(text.box);
  }
  return std::nullopt;
}

std::string Driver::text() const {
  std::string all;
  for (const Sightings::Text& text : current_sightings().texts) all += text.text + '\n';
  return all;
}

}  // namespace sori::stage

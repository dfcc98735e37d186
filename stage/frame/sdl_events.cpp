#include "stage/frame/sdl_events.hpp"

#include <SDL_keyboard.h>

namespace sori::stage {
namespace {

// Greek, Cyrillic, Hebrew and other such keyboards have the US letters printed too, and shortcuts go by those.
SDL_Keycode latin_key(SDL_Keycode key, SDL_Scancode place) {
  const bool is_other_script = key >= 0x370 && key < SDLK_SCANCODE_MASK;
  return is_other_script && place >= SDL_SCANCODE_A && place <= SDL_SCANCODE_Z ? SDLK_a + (place - SDL_SCANCODE_A)
                                                                               : key;
}

}  // namespace

std::string key_name(SDL_Scancode place) {
  const SDL_Keycode key = latin_key(SDL_GetKeyFromScancode(place), place);
  // With no window there is no layout.
  return key == SDLK_UNKNOWN ? SDL_GetScancodeName(place) : SDL_GetKeyName(key);
}

std::optional<Event> translate(const SDL_Event& from, HostTime time) {
  using enum Event::Type;
  Event event{.time = time};
  const auto point = [](int x, int y) { return Vec2{static_cast<float>(x), static_cast<float>(y)}; };
  int modifiers = SDL_GetModState();
  switch (from.type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
      event.type = from.type == SDL_KEYDOWN ? kKeyDown : kKeyUp;
      event.key = latin_key(from.key.keysym.sym, from.key.keysym.scancode);
      event.scancode = from.key.keysym.scancode;
      event.repeat = from.key.repeat != 0;
      modifiers = from.key.keysym.mod;
      break;
    case SDL_TEXTINPUT:
      event.type = kText;
      event.text = from.text.text;
      break;
    case SDL_MOUSEMOTION:
      event.position = point(from.motion.x, from.motion.y);
      break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
      if (from.button.button > SDL_BUTTON_RIGHT) return std::nullopt;
      event.type = from.type == SDL_MOUSEBUTTONDOWN ? kButtonDown : kButtonUp;
      event.position = point(from.button.x, from.button.y);
      if (from.button.button == SDL_BUTTON_RIGHT) event.button = Button::kRight;
      if (from.button.button == SDL_BUTTON_MIDDLE) event.button = Button::kMiddle;
      break;
    case SDL_MOUSEWHEEL:
      event.type = kWheel;
      event.position = point(from.wheel.mouseX, from.wheel.mouseY);
      event.wheel = from.wheel.preciseY;
      break;
    case SDL_WINDOWEVENT:
      if (from.window.event != SDL_WINDOWEVENT_FOCUS_GAINED && from.window.event != SDL_WINDOWEVENT_FOCUS_LOST)
        return std::nullopt;
      event.type = from.window.event == SDL_WINDOWEVENT_FOCUS_GAINED ? kFocusGained : kFocusLost;
      break;
    case SDL_QUIT:
      event.type = kQuit;
      break;
    default:
      return std::nullopt;
  }
  event.ctrl = (modifiers & (KMOD_CTRL | KMOD_GUI)) != 0;
  event.shift = (modifiers & KMOD_SHIFT) != 0;
  event.alt = (modifiers & KMOD_ALT) != 0;
  return event;
}

}  // namespace sori::stage

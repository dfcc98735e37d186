#pragma once

#include <SDL_keycode.h>

#include <string>

#include "sori/units.hpp"
#include "stage/frame/geometry.hpp"

namespace sori::stage {

enum class Button { kLeft, kRight, kMiddle };

/// Something that the player did.
struct Event {
  enum class Type {
    kKeyDown,
    kKeyUp,
    kText,
    kPointerMove,
    kButtonDown,
    kButtonUp,
    kWheel,
    kFocusGained,
    kFocusLost,
    kQuit
  };

  Type type = Type::kPointerMove;
  /// When it happened, which is before the update that it arrives in. SongClock::time_at takes it.
  HostTime time;

  /// The key by what is printed on it, such as SDLK_z, and by its place on the keyboard, such as SDL_SCANCODE_Z.
  SDL_Keycode key = SDLK_UNKNOWN;
  SDL_Scancode scancode = SDL_SCANCODE_UNKNOWN;
  /// The key is being held, and this is the keyboard's repeat.
  bool repeat = false;
  bool ctrl = false;
  bool shift = false;
  bool alt = false;
  /// What was typed, in UTF-8.
  std::string text;

  /// The pointer, in the window's pixels.
  Vec2 position;
  Button button = Button::kLeft;
  /// Notches away from the player.
  float wheel = 0;

  /// Whether this key has just gone down.
  bool pressed(SDL_Keycode which) const { return type == Type::kKeyDown && !repeat && key == which; }
  bool pressed(SDL_Scancode place) const { return type == Type::kKeyDown && !repeat && scancode == place; }
  bool clicked() const { return type == Type::kButtonDown && button == Button::kLeft; }
};

/// What is printed on the key at this place of the player's keyboard, for a game whose keys go by their place.
std::string key_name(SDL_Scancode place);

}  // namespace sori::stage

#pragma once

#include <SDL_events.h>

#include <cstdint>
#include <optional>

#include "sori/units.hpp"

namespace sori::stage {

/// Works out when a key really moved. SDL 2 stamps an event when it is fetched, which is late by however long the game
/// was busy drawing. X11 has the true time, on a clock of its own.
class KeyTimer {
 public:
  /// Takes each event as it is fetched, SDL_SYSWMEVENT among them, and returns when it happened.
  HostTime time_of(const SDL_Event& event);

  /// Turns a stamp of the window system's clock, on an event that was fetched at `fetched`, into host time.
  HostTime convert(std::uint32_t milliseconds, HostTime fetched);

 private:
  struct Stamp {
    std::uint32_t milliseconds;
    HostTime time;
  };

  std::optional<Stamp> latest_;
  /// For the key event that SDL is about to send.
  std::optional<HostTime> coming_key_;
};

}  // namespace sori::stage

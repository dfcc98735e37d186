#pragma once

#include <SDL_events.h>

#include <optional>

#include "stage/frame/event.hpp"

namespace sori::stage {

/// Nothing for an event that scenes have no use for.
std::optional<Event> translate(const SDL_Event& from, HostTime time);

}  // namespace sori::stage

#pragma once

#include "engine/core.hpp"

namespace sori {

/// Engine::fate, under the lock and for a voice that is alive.
Fate live_fate(EngineCore& core, Voice voice);

}  // namespace sori

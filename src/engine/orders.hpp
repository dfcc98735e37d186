#pragma once

#include "engine/checks.hpp"
#include "engine/core.hpp"

namespace sori {

/// Logs the complaint if there is one, naming the call. Not under the lock.
bool passes(const EngineCore& core, const char* call, const Check& values);

/// The same for a verb, whose fade it also checks and puts in the order.
bool admit(const EngineCore& core, const char* call, Order& order, Seconds fade, Check values);

/// Logs the result if it is an error, naming the call. Not under the lock.
Result<> logged(const EngineCore& core, const char* call, Result<> result);

/// Engine::play, under the lock and with its options checked.
Voice start_sound(EngineCore& core, Sound sound, const PlayOptions& options);

/// Engine::fate, under the lock and for a voice that is alive.
Fate live_fate(EngineCore& core, Voice voice);

}  // namespace sori

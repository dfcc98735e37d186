#pragma once

#include <string_view>

#include "sori/result.hpp"
#include "sori/voice.hpp"

namespace sori {

class Engine;
struct EngineCore;

/// Engine::play, under the lock and with its options checked.
Voice start_sound(EngineCore& core, Sound sound, const PlayOptions& options);

/// For a name that Library::find_named does not know: loads it as a file, which stays loaded. Not under the lock.
Result<Sound> load_named(Engine& engine, std::string_view name);

}  // namespace sori

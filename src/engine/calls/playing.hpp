#pragma once

#include <string_view>

#include "engine/start_values.hpp"

namespace sori {

class Engine;

/// Engine::play, under the lock and with its options checked.
Voice start_sound(EngineCore& core, Sound sound, const PlayOptions& options);

/// What starting one layer needs beyond the play's options.
struct LayerStart {
  Voice voice;
  /// The sound that holds its audio.
  Sound source;
  LayerRole* role;
};

/// Starts a voice whose handle has been opened. Under the lock.
void start_layer(EngineCore& core, SoundRecord& sound, const PlayOptions& options, const StartValues& initial,
                 const LayerStart& layer);

/// For a name that Library::find_named does not know: loads it as a file, which stays loaded. Not under the lock.
Result<Sound> load_named(Engine& engine, std::string_view name);

}  // namespace sori

#pragma once

#include <string_view>

#include "sori/handles.hpp"
#include "sori/result.hpp"

// Gives sounds other audio while they play. A loop crosses over to it, and any other voice finishes with the old.
namespace sori {

struct EngineCore;

/// Reads a file again for every sound that has it in memory. If that fails, they keep what they have.
Result<> reload_audio(EngineCore& core, std::string_view path);

/// Gives a sound the file and settings of one that is loaded, and takes away its design. With `scale_voices`, those
/// that are playing follow the change of volume.
void take_over_sound(EngineCore& core, Sound sound, Sound model, bool scale_voices);

}  // namespace sori

#pragma once

#include <memory>
#include <string_view>

#include "sori/handles.hpp"
#include "sori/result.hpp"

// Gives sounds other audio while they play. A loop crosses over to it, and any other voice finishes with the old.
namespace sori {

class LayerChooser;
struct EngineCore;

/// Reads a file again for every sound that has it in memory. If that fails, they keep what they have.
Result<> reload_audio(EngineCore& core, std::string_view path);

/// Gives a sound a new chooser, and the file and settings of one that is loaded. What is playing follows.
void take_over_sound(EngineCore& core, Sound sound, Sound model, std::shared_ptr<LayerChooser> chooser);

}  // namespace sori

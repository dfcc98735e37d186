#pragma once

#include "stage/frame/scene.hpp"

namespace sori::stage {

/// The mixer panel on a user's bank, or on a showcase, following edits to the files.
SceneEntry mixer_entry();

}  // namespace sori::stage

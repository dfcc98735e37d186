#pragma once

#include "stage/frame/scene.hpp"

namespace sori::stage {

/// A card for each of the stage's other scenes.
SceneEntry menu_entry();

}  // namespace sori::stage

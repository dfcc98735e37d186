#pragma once

#include <vector>

#include "stage/frame/scene.hpp"

namespace sori::stage {

/// All that sori-stage can show: the menu, and then the rest in the menu's order.
std::vector<SceneEntry> all_scenes();

}  // namespace sori::stage

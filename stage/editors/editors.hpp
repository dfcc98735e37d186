#pragma once

#include "stage/frame/scene.hpp"

namespace sori::stage {

SceneEntry pattern_editor_entry();
SceneEntry unit_editor_entry();

}  // namespace sori::stage

#pragma once

#include "stage/frame/scene.hpp"

namespace sori::stage {

/// Effects and music on keys: the calls that nearly every game makes.
SceneEntry soundboard_entry();

}  // namespace sori::stage

#pragma once

#include "sori/devices.hpp"
#include "stage/frame/geometry.hpp"

namespace sori::stage {

/// A drop-down list of the outputs, at this place in the window, as a game's audio settings would have.
void draw_device_picker(Devices& devices, Rect area);

}  // namespace sori::stage

#pragma once

#include "stage/frame/image.hpp"

struct ImDrawData;

namespace sori::stage {

/// Draws a picture with no graphics card, over the background colour. `target` takes the picture's size.
///
/// SDL's own software renderer rounds corners to whole pixels and cannot filter a turned sprite, which spoils smoothed
/// edges and text.
void rasterise(const ImDrawData& picture, Bitmap& target);

}  // namespace sori::stage

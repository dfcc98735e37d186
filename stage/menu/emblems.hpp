#pragma once

#include <string_view>

#include "stage/frame/canvas.hpp"

namespace sori::stage {

inline constexpr Vec2 kEmblemSize{300, 100};

/// A small moving picture of the scene with this name, as it is after `time` seconds.
void draw_emblem(const Canvas& canvas, std::string_view scene, Colour colour, float time);

}  // namespace sori::stage

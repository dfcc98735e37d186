#pragma once

#include "stage/content/generator.hpp"

namespace sori::stage {

void paint_bullets(const ContentFolder& folder);
void paint_craft(const ContentFolder& folder);
void paint_sky(const ContentFolder& folder);
void make_effects(const ContentFolder& folder);
void compose_music(const ContentFolder& folder);

}  // namespace sori::stage

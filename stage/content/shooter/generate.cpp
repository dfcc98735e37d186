#include "stage/content/shooter/parts.hpp"

namespace sori::stage {

void generate(const ContentFolder& folder) {
  paint_bullets(folder);
  paint_craft(folder);
  paint_sky(folder);
  make_effects(folder);
  compose_music(folder);
}

}  // namespace sori::stage

#include "stage/program/scenes.hpp"

#include "stage/menu/menu.hpp"

namespace sori::stage {

std::vector<SceneEntry> all_scenes() {
  return {
      menu_entry(),
  };
}

}  // namespace sori::stage

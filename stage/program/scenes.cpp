#include "stage/program/scenes.hpp"

#include "stage/editors/editors.hpp"
#include "stage/menu/menu.hpp"
#include "stage/mixer/mixer_scene.hpp"
#include "stage/soundboard/soundboard.hpp"
#include "stage/shooter/shooter.hpp"

namespace sori::stage {

std::vector<SceneEntry> all_scenes() {
  return {
      menu_entry(),
      soundboard_entry(),
      mixer_entry(),
      pattern_editor_entry(),
      unit_editor_entry(),
      shooter_entry(),
  };
}

}  // namespace sori::stage

#include "stage/program/scenes.hpp"

#include "stage/editors/editors.hpp"
#include "stage/menu/menu.hpp"
#include "stage/mixer/mixer_scene.hpp"
#include "stage/rhythm/rhythm.hpp"
#include "stage/shooter/shooter.hpp"
#include "stage/soundboard/soundboard.hpp"

namespace sori::stage {

std::vector<SceneEntry> all_scenes() {
  return {
      menu_entry(),        soundboard_entry(), mixer_entry(),  pattern_editor_entry(),
      unit_editor_entry(), shooter_entry(),    rhythm_entry(),
  };
}

}  // namespace sori::stage

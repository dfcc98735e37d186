#include "stage/menu/menu.hpp"

#include <imgui.h>

#include "stage/frame/stage.hpp"

namespace sori::stage {
namespace {

class Menu final : public Scene {
 public:
  void render(const Canvas& canvas) override {
    canvas.text({60, 30}, "Sori", {.size = 72, .bold = true});
    ImGui::SetNextWindowPos({60, 130});
    ImGui::Begin("Scenes", nullptr, ImGuiWindowFlags_AlwaysAutoResize);
    for (const SceneEntry& entry : stage().scenes()) {
      if (!ImGui::Button(entry.title.c_str())) continue;
      audio().play("menu.choose");
      stage().go_to(entry.name);
    }
    ImGui::End();
  }
};

}  // namespace

SceneEntry menu_entry() {
  return {.name = "menu", .title = "Stage", .summary = "Choose a scene.", .make = make_scene<Menu>, .bank = "menu/bank.json"};
}

}  // namespace sori::stage

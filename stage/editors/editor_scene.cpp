#include "stage/editors/editor_scene.hpp"

#include "stage/editors/widgets.hpp"
#include "stage/units/paths.hpp"

namespace sori::stage {

Result<> EditorScene::init(const Arguments& arguments) {
  audio().set_space(Space::screen(kDefaultSize.x));
  return begin(arguments).map([this] {
    flow_.emplace(document(), stage().content(""));
    questions_.emplace(*flow_, sample(""));
  });
}

std::string EditorScene::sample(const std::string& name) const { return real_path(stage().content("editors/" + name)); }

bool EditorScene::may_leave() {
  if (!document().unsaved()) return true;
  flow().when_safe([this] { stage().leave_anyway(); });
  return false;
}

bool EditorScene::handle(const Event& event) {
  if (flow().is_asking() && event.type != Event::Type::kButtonUp) return true;
  // Several events can come between two pictures, and each must be a step of its own.
  const bool starts_edit = event.type == Event::Type::kButtonDown || event.type == Event::Type::kKeyDown;
  if (starts_edit && !is_dragging()) document().end_step();
  if (event.type == Event::Type::kKeyDown && event.ctrl) return is_dragging() || handle_shortcut(event);
  return handle_own(event);
}

bool EditorScene::handle_shortcut(const Event& event) {
  if (event.key == SDLK_y || (event.key == SDLK_z && event.shift)) {
    document().redo();
  } else if (event.key == SDLK_z) {
    document().undo();
  } else if (event.pressed(SDLK_s)) {
    event.shift ? flow().save_as() : flow().save();
  } else if (event.pressed(SDLK_o)) {
    flow().open();
  } else if (event.pressed(SDLK_n)) {
    flow().start_new();
  } else {
    return false;
  }
  // A field that kept the keyboard would write its own copy of the text into whatever document is open next.
  leave_field();
  return true;
}

void EditorScene::render(const Canvas& canvas) {
  constexpr float kBarHeight = 51;
  canvas.fill(canvas.bounds(), palette::kBackground);
  const Rect all = canvas.bounds().grown(-kPanelGap);
  draw_bar({all.x, all.y, all.width, kBarHeight});
  draw(canvas, {all.x, all.y + kBarHeight + kPanelGap, all.width, all.height - kBarHeight - kPanelGap});
  questions_->draw(document_name());
  if (!ImGui::IsAnyItemActive() && !is_dragging()) document().end_step();
}

std::string EditorScene::document_name() {
  return document().path().empty() ? "untitled" + document().extension() : file_name(document().path());
}

void EditorScene::draw_bar(Rect area) {
  begin_panel("##bar", area, ImGuiWindowFlags_NoScrollbar);
  const auto command = [](const char* label, const char* keys, bool enabled = true, float gap = 8) {
    ImGui::SameLine(0, gap);
    const bool pressed = button(label, enabled);
    if (ImGui::IsItemHovered()) ImGui::SetTooltip("%s", keys);
    return pressed;
  };
  ImGui::AlignTextToFramePadding();
  heading(stage().entry().title);
  if (command("Menu", "Escape", true, 20)) stage().go_home();
  if (command("New", "Ctrl+N", true, 24)) flow().start_new();
  if (command("Open", "Ctrl+O")) flow().open();
  if (command("Save", "Ctrl+S")) flow().save();
  if (command("Save as", "Ctrl+Shift+S")) flow().save_as();
  if (command("Undo", "Ctrl+Z", document().can_undo(), 24)) document().undo();
  if (command("Redo", "Ctrl+Y", document().can_redo())) document().redo();

  ImGui::SameLine(0, 24);
  file_label(document().path(), document_name());
  ImGui::SameLine(0, 12);
  if (document().unsaved()) {
    plain_text("not saved", palette::kAmber);
  } else if (flow().is_installed(document().path())) {
    plain_text("a sample: saving makes a copy", palette::kDimText);
  }
  ImGui::End();
}

}  // namespace sori::stage

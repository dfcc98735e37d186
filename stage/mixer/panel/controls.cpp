#include "controls.hpp"

#include <functional>

#include "widgets.hpp"

// A call that fails here is logged by the engine, and the control stays as it was.
namespace sori::panel {
namespace {

// Leaves the cursor in the row's second cell. Call ImGui::PopID after it.
void begin_control(std::string_view name, ImU32 colour = 0) {
  ImGui::TableNextRow();
  ImGui::TableNextColumn();
  ImGui::AlignTextToFramePadding();
  label(name, colour);
  ImGui::TableNextColumn();
  push_id(name);
}

void draw_parameter(Engine& engine, const ParameterStatus& parameter) {
  double value = engine.parameter(parameter.name);
  begin_control(parameter.name);
  const double span = parameter.high - parameter.low;
  const char* const format = span >= 100 ? "%.0f" : span >= 1 ? "%.2f" : "%.5f";
  ImGui::SetNextItemWidth(-1);
  if (!parameter.has_curves) {
    ImGui::TextColored(ImColor(kWary), "%g, but no sound follows it", value);
  } else if (span > 0
                 ? ImGui::SliderScalar("##value", ImGuiDataType_Double, &value, &parameter.low, &parameter.high, format)
                 : ImGui::DragScalar("##value", ImGuiDataType_Double, &value, 0.01F)) {
    engine.set_parameter(parameter.name, value, Seconds(0.03));
  }
  ImGui::PopID();
}

void draw_switch(Engine& engine, SwitchStatus& status) {
  begin_control(status.name);
  bool known = status.value.empty();
  for (const std::string& value : status.cases) {
    if (&value != &status.cases.front()) flow(value);
    if (chip(value, value == status.value)) engine.set_switch(status.name, status.value = value);
    known = known || value == status.value;
  }
  if (!known) label('"' + status.value + "\" is no sound's case", kWary);
  ImGui::PopID();
}

// A row of chips. `draw` makes the chip, and `name` gives its text.
template <class Item, class Name, class Draw>
void draw_chips(const char* title, std::vector<Item>& items, Name name, Draw draw) {
  if (items.empty()) return;
  begin_control(title, faint());
  for (Item& item : items) {
    if (&item != &items.front()) flow(std::invoke(name, item));
    draw(item);
  }
  ImGui::PopID();
}

}  // namespace

void draw_controls(Catalog& catalog) {
  Engine& engine = catalog.engine;
  heading("Controls");
  if (catalog.parameters.empty() && catalog.switches.empty() && catalog.snapshots.empty() && catalog.scenes.empty() &&
      catalog.playlists.empty()) {
    ImGui::PushStyleColor(ImGuiCol_Text, faint());
    ImGui::TextWrapped("A bank's parameters, switches, snapshots, scenes and playlists appear here.");
    return ImGui::PopStyleColor();
  }
  if (!ImGui::BeginTable("controls", 2, ImGuiTableFlags_ScrollY | ImGuiTableFlags_PadOuterX)) return;
  ImGui::TableSetupColumn("name", ImGuiTableColumnFlags_WidthStretch, 1);
  ImGui::TableSetupColumn("value", ImGuiTableColumnFlags_WidthStretch, 3);
  ImGui::PushID("parameters");
  for (const ParameterStatus& parameter : catalog.parameters) draw_parameter(engine, parameter);
  ImGui::PopID();
  ImGui::PushID("switches");
  for (SwitchStatus& status : catalog.switches) draw_switch(engine, status);
  ImGui::PopID();
  draw_chips("Snapshots", catalog.snapshots, &SnapshotStatus::name, [&](const SnapshotStatus& snapshot) {
    if (!chip(snapshot.name, snapshot.on)) return;
    if (snapshot.on ? engine.stop_snapshot(snapshot.name) : engine.start_snapshot(snapshot.name)) catalog.expire();
  });
  draw_chips("Scenes", catalog.scenes, &SceneStatus::name, [&](const SceneStatus& scene) {
    if (chip(scene.name, scene.current) && engine.enter_scene(scene.name)) catalog.expire();
  });
  draw_chips("Playlists", catalog.playlists, std::identity(), [&](const std::string& name) {
    if (chip(name) && engine.play_music(name)) catalog.expire();
  });
  ImGui::EndTable();
}

}  // namespace sori::panel

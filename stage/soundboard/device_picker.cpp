#include "stage/soundboard/device_picker.hpp"

#include <imgui.h>

#include "stage/frame/letters.hpp"

namespace sori::stage {

void draw_device_picker(Devices& devices, Rect area) {
  ImGui::SetNextWindowPos({area.x, area.y});
  ImGui::SetNextWindowSize({area.width, area.height});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
  ImGui::Begin("Output", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoMove);
  ImGui::PopStyleVar();

  // A device's name is drawn as text, since a label would lose what follows a "##" in it.
  const std::optional<DeviceInfo> active = devices.active();
  if (active) need_letters(active->name);
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 padding = ImGui::GetStyle().FramePadding;
  ImGui::SetNextItemWidth(area.width);
  if (ImGui::BeginCombo("##output", nullptr)) {
    // choose() fails only if the device has just gone, and then the sound stays where it is.
    if (ImGui::Selectable("Follow the system's default", devices.chosen().empty()))
      static_cast<void>(devices.choose(""));
    int row = 0;
    for (const DeviceInfo& device : devices.list()) {
      ImGui::PushID(row++);
      if (ImGui::Selectable("##device", device.id == devices.chosen())) static_cast<void>(devices.choose(device.id));
      ImGui::SameLine(0, 0);
      need_letters(device.name);
      ImGui::TextUnformatted(device.name.c_str());
      ImGui::PopID();
    }
    ImGui::EndCombo();
  }
  ImGui::PushClipRect(corner, {area.x + area.width - ImGui::GetFrameHeight(), area.y + area.height}, true);
  ImGui::SetCursorScreenPos({corner.x + padding.x, corner.y});
  ImGui::AlignTextToFramePadding();
  ImGui::TextUnformatted(active ? active->name.c_str() : "No sound device");
  ImGui::PopClipRect();
  ImGui::End();
}

}  // namespace sori::stage

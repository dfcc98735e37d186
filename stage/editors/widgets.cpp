#include "stage/editors/widgets.hpp"

#include <fmt/core.h>
#include <imgui_internal.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "stage/units/paths.hpp"

namespace sori::stage {

void begin_panel(const char* id, Rect area, ImGuiWindowFlags flags) {
  ImGui::SetNextWindowPos(to_imgui(area.corner()));
  ImGui::SetNextWindowSize(to_imgui(area.size()));
  ImGui::Begin(id, nullptr,
               flags | ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoFocusOnAppearing);
}

void heading(std::string_view text) {
  ImGui::PushFont(font_for(17, true));
  plain_text(text, palette::kAccent);
  ImGui::PopFont();
}

void plain_text(std::string_view text, Colour colour) {
  need_letters(text);
  ImGui::PushStyleColor(ImGuiCol_Text, to_imgui(colour));
  ImGui::TextUnformatted(text.data(), text.data() + text.size());
  ImGui::PopStyleColor();
}

void wrapped_text(std::string_view text, Colour colour) {
  ImGui::PushTextWrapPos();
  plain_text(text, colour);
  ImGui::PopTextWrapPos();
}

void file_label(const std::string& path, std::string_view if_none) {
  ImGui::AlignTextToFramePadding();
  if (path.empty()) return plain_text(if_none, palette::kDimText);
  plain_text(file_name(path));
  if (!ImGui::IsItemHovered()) return;
  need_letters(path);
  ImGui::SetTooltip("%s", path.c_str());
}

bool button(const char* label, bool enabled, float width) {
  ImGui::BeginDisabled(!enabled);
  const bool pressed = ImGui::Button(label, {width, 0});
  ImGui::EndDisabled();
  return pressed;
}

bool accent_button(const char* label, float width) {
  ImGui::PushStyleColor(ImGuiCol_Button, to_imgui(blend(palette::kControl, palette::kAccent, 0.42F)));
  const bool pressed = button(label, true, width);
  ImGui::PopStyleColor();
  return pressed;
}

bool text_field(const char* label, std::string& text, ImGuiInputTextFlags flags, const char* hint) {
  need_letters(text);
  return ImGui::InputTextWithHint(label, hint, &text, flags);
}

void leave_field() { ImGui::ClearActiveID(); }

bool enter_pressed() {
  const auto pressed = [](ImGuiKey key) { return ImGui::IsKeyPressed(ImGui::GetKeyIndex(key), false); };
  return pressed(ImGuiKey_Enter) || pressed(ImGuiKey_KeyPadEnter);
}

std::string short_number(double value) { return fmt::format("{}", std::round(value * 1000) / 1000 + 0.0); }

// ImGui::InputFloat would take "+50" as a sum, which is wrong for a relative coordinate.
bool number_field(const char* label, float& value, float low, float high) {
  const std::string shown = short_number(value);
  std::string text = shown;
  if (!ImGui::InputText(label, &text, ImGuiInputTextFlags_AutoSelectAll) || text == shown) return false;
  const char* const last = text.data() + text.size();
  float typed = 0;
  const auto [end, problem] = std::from_chars(text.data() + (text.starts_with('+') ? 1 : 0), last, typed);
  if (problem != std::errc() || end != last || !std::isfinite(typed)) {
    if (!text.empty() && text != "-" && text != "+" && text != ".") ImGui::SetTooltip("Type a number, such as 1.5");
    return false;
  }
  value = std::clamp(typed, low, high);
  return true;
}

bool number_field(const char* label, int& value, int low, int high) {
  auto number = static_cast<float>(value);
  if (!number_field(label, number, static_cast<float>(low), static_cast<float>(high))) return false;
  value = static_cast<int>(std::lround(number));
  return true;
}

bool choice_field(const char* label, std::size_t& index, std::span<const std::string_view> names) {
  const std::size_t before = index;
  if (ImGui::BeginCombo(label, std::string(names[index]).c_str())) {
    for (std::size_t i = 0; i < names.size(); ++i) {
      if (ImGui::Selectable(std::string(names[i]).c_str(), i == before)) index = i;
    }
    ImGui::EndCombo();
  }
  return index != before;
}

bool begin_list(const char* id, std::initializer_list<Column> columns) {
  const ImGuiTableFlags flags = ImGuiTableFlags_ScrollY | ImGuiTableFlags_RowBg | ImGuiTableFlags_PadOuterX;
  // In a small window the panel scrolls, so that the list keeps some rows.
  const float room = std::max(ImGui::GetContentRegionAvail().y, 110.0F);
  if (!ImGui::BeginTable(id, static_cast<int>(columns.size()), flags, {0, room})) return false;
  ImGui::TableSetupScrollFreeze(0, 1);
  for (const Column& column : columns) {
    const auto sizing = column.width > 0 ? ImGuiTableColumnFlags_WidthFixed : ImGuiTableColumnFlags_WidthStretch;
    ImGui::TableSetupColumn(column.name, sizing, column.width);
  }
  ImGui::TableNextRow(ImGuiTableRowFlags_Headers);
  for (const Column& column : columns) {
    ImGui::TableNextColumn();
    plain_text(column.name, palette::kDimText);
  }
  return true;
}

void next_field() {
  ImGui::TableNextColumn();
  ImGui::SetNextItemWidth(-FLT_MIN);
}

}  // namespace sori::stage

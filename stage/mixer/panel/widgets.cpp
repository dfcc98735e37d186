#include "widgets.hpp"

#include <algorithm>
#include <string>

#include "sori/units.hpp"

namespace sori::panel {
namespace {

float text_width(std::string_view text) { return ImGui::CalcTextSize(text.data(), text.data() + text.size()).x; }

// Rows of a list must be equally high.
std::string on_one_line(std::string_view text) {
  std::string line(text);
  std::ranges::replace(line, '\n', ' ');
  return line;
}

float chip_width(std::string_view text) {
  return std::max(text_width(on_one_line(text)) + 2 * ImGui::GetStyle().FramePadding.x, ImGui::GetFrameHeight());
}

}  // namespace

void label(std::string_view text, ImU32 colour) {
  const std::string line = on_one_line(text);
  const float room = ImGui::GetContentRegionAvail().x;
  ImGui::PushStyleColor(ImGuiCol_Text, colour != 0 ? colour : ImGui::GetColorU32(ImGuiCol_Text));
  ImGui::TextUnformatted(line.c_str());
  ImGui::PopStyleColor();
  if (ImGui::GetItemRectSize().x > room) tooltip(text);
}

void tooltip(std::string_view text) {
  if (text.empty() || !ImGui::IsItemHovered()) return;
  ImGui::BeginTooltip();
  ImGui::PushTextWrapPos(em(30));
  ImGui::TextUnformatted(text.data(), text.data() + text.size());
  ImGui::PopTextWrapPos();
  ImGui::EndTooltip();
}

void heading(const char* title) {
  ImGui::AlignTextToFramePadding();
  label(title, ImGui::GetColorU32(ImGuiCol_CheckMark));
}

// By its hash, since "###" in a text id would discard what comes before it.
void push_id(std::string_view name) { ImGui::PushID(static_cast<int>(std::hash<std::string_view>()(name))); }

bool chip(std::string_view text, bool on, ImU32 lit) {
  if (lit == 0) lit = ImGui::GetColorU32(ImGuiCol_CheckMark);
  for (const ImGuiCol part : {ImGuiCol_Button, ImGuiCol_ButtonHovered, ImGuiCol_ButtonActive})
    ImGui::PushStyleColor(part, on ? lit : ImGui::GetColorU32(part));
  push_id(text);
  const bool pressed = ImGui::Button("##chip", {chip_width(text), 0});
  ImGui::PopID();
  ImGui::PopStyleColor(3);
  const std::string line = on_one_line(text);
  const ImVec2 corner = ImGui::GetItemRectMin();
  const ImVec2 place{corner.x + (ImGui::GetItemRectSize().x - text_width(line)) / 2,
                     corner.y + ImGui::GetStyle().FramePadding.y};
  ImGui::GetWindowDrawList()->AddText(ImGui::GetFont(), em(1), place,
                                      on ? IM_COL32(15, 18, 24, 255) : ImGui::GetColorU32(ImGuiCol_Text), line.c_str());
  return pressed;
}

void flow(std::string_view next) {
  ImGui::SameLine();
  if (ImGui::GetContentRegionAvail().x < chip_width(next)) ImGui::NewLine();
}

bool stop_button() {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const bool pressed = ImGui::InvisibleButton("stop", {em(1), em(1)});
  ImGui::GetWindowDrawList()->AddRectFilled({corner.x + em(0.22F), corner.y + em(0.22F)},
                                            {corner.x + em(0.78F), corner.y + em(0.78F)},
                                            ImGui::IsItemHovered() ? kBad : faint(), 1);
  tooltip("Stop");
  return pressed;
}

void level_bar(float level, float peak, float height) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float width = std::max(ImGui::GetContentRegionAvail().x, 1.0F);
  ImGui::Dummy({width, height});
  const auto x_of = [&](float gain) { return corner.x + width * std::clamp(1 + gain_to_db(gain) / 60, 0.0F, 1.0F); };
  const float top = corner.y + height / 4;
  const float bottom = corner.y + height * 3 / 4;
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  canvas.AddRectFilled({corner.x, top}, {corner.x + width, bottom}, ImGui::GetColorU32(ImGuiCol_FrameBg));
  if (x_of(level) > corner.x) canvas.AddRectFilled({corner.x, top}, {x_of(level), bottom}, kGood);
  const ImU32 tick = peak >= 1 ? kBad : peak >= 0.5F ? kWary : ImGui::GetColorU32(ImGuiCol_Text);
  if (x_of(peak) > corner.x + 2) canvas.AddRectFilled({x_of(peak) - 2, top}, {x_of(peak), bottom}, tick);
}

void fate_label(Fate fate) {
  const bool lost = fate == Fate::kFailed || fate == Fate::kUnknown;
  label(fate == Fate::kUnknown ? "refused" : to_string(fate), fate == Fate::kHeard ? kGood : lost ? kBad : kWary);
  tooltip(explain(fate));
}

const char* explain(Fate fate) {
  switch (fate) {
    case Fate::kHeard:
      return "";
    case Fate::kScheduled:
      return "It waits for its frame";
    case Fate::kLoading:
      return "Its audio was not loaded in time";
    case Fate::kFailed:
      return "Its file could not be read";
    case Fate::kCooldown:
      return "Too soon after the last play";
    case Fate::kLimit:
      return "Over max_instances or max_voices";
    case Fate::kMerged:
      return "It joined an earlier voice";
    case Fate::kVirtual:
      return "Others had all of max_heard";
    case Fate::kMutedBus:
      return "A bus above it is silent";
    case Fate::kMuted:
      return "It, its sound or a tag is silent";
    case Fate::kOutOfRange:
      return "Too far away, or facing away";
    case Fate::kPaused:
      return "It or a bus above it is paused";
    case Fate::kStopped:
      return "Stopped before it could sound";
    case Fate::kUnknown:
      return "The call was refused";
  }
  return "";
}

bool begin_table(const char* id, std::initializer_list<Column> columns) {
  constexpr ImGuiTableFlags kFlags = ImGuiTableFlags_ScrollY | ImGuiTableFlags_RowBg | ImGuiTableFlags_PadOuterX |
                                     ImGuiTableFlags_Resizable | ImGuiTableFlags_NoBordersInBodyUntilResize;
  if (!ImGui::BeginTable(id, static_cast<int>(columns.size()), kFlags)) return false;
  ImGui::TableSetupScrollFreeze(0, 1);
  for (const auto& [title, width] : columns) {
    ImGui::TableSetupColumn(title, width > 0 ? ImGuiTableColumnFlags_WidthFixed : ImGuiTableColumnFlags_WidthStretch,
                            width > 0 ? em(width) : -width);
  }
  ImGui::TableNextRow(ImGuiTableRowFlags_Headers);
  for (const Column& column : columns) {
    ImGui::TableNextColumn();
    label(column.title, faint());
  }
  return true;
}

}  // namespace sori::panel

#pragma once

#include <imgui.h>

#include <cstddef>
#include <initializer_list>
#include <string_view>

#include "sori/fate.hpp"

// ImGui reads "%" in a format and "##" in a label, so names from a bank reach it only through these.
namespace sori::panel {

inline constexpr ImU32 kGood = IM_COL32(110, 205, 140, 255);
inline constexpr ImU32 kWary = IM_COL32(235, 190, 90, 255);
inline constexpr ImU32 kBad = IM_COL32(245, 115, 105, 255);

inline float em(float count) { return count * ImGui::GetFontSize(); }
inline ImU32 faint() { return ImGui::GetColorU32(ImGuiCol_TextDisabled); }

/// One line of text, which a tooltip gives whole if it is cut off. A colour of 0 is the usual one.
void label(std::string_view text, ImU32 colour = 0);
void tooltip(std::string_view text);
void heading(const char* title);
void push_id(std::string_view name);

/// A button that is lit while `on`. Its text is its id too.
bool chip(std::string_view text, bool on = false, ImU32 lit = 0);
/// Keeps the next chip on this line if there is room.
void flow(std::string_view next);
bool stop_button();

/// A meter from -60 to 0 dB: a bar for `level`, and a tick for `peak`.
void level_bar(float level, float peak, float height);

void fate_label(Fate fate);
/// What the fate means, in a few words.
const char* explain(Fate fate);

struct Column {
  const char* title;
  /// In ems, or if negative, its share of what the others leave.
  float width;
};
/// A scrolling table that fills the window. If it returns true, call ImGui::EndTable.
bool begin_table(const char* id, std::initializer_list<Column> columns);

/// Calls `draw` for those of a table's rows that are in view, in the row's first cell.
template <class Draw>
void for_rows_in_view(std::size_t count, Draw&& draw) {
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(count));
  while (clipper.Step()) {
    for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
      ImGui::TableNextRow();
      ImGui::TableNextColumn();
      draw(static_cast<std::size_t>(row));
    }
  }
}

}  // namespace sori::panel

#pragma once

#include <span>
#include <string>
#include <string_view>

#include "stage/frame/theme.hpp"

namespace sori::stage {

/// Starts a fixed window. End it with ImGui::End.
void begin_panel(const char* id, Rect area, ImGuiWindowFlags flags = 0);
void heading(std::string_view text);
/// These take any text as it is.
void plain_text(std::string_view text, Colour colour = palette::kText);
void wrapped_text(std::string_view text, Colour colour = palette::kText);
/// A file's name, with its path as a tooltip.
void file_label(const std::string& path, std::string_view if_none);

bool button(const char* label, bool enabled = true, float width = 0);
bool accent_button(const char* label, float width = 0);

bool text_field(const char* label, std::string& text, ImGuiInputTextFlags flags = 0, const char* hint = nullptr);
/// Takes the keyboard from the field that has it.
void leave_field();
bool enter_pressed();

/// To three decimals, with no trailing zeros.
std::string short_number(double value);
/// These change the value as it is typed, keep it within the range, and leave it exact if nothing is typed.
bool number_field(const char* label, float& value, float low, float high);
bool number_field(const char* label, int& value, int low, int high);

bool choice_field(const char* label, std::size_t& index, std::span<const std::string_view> names);
template <class Enum>
bool choice_field(const char* label, Enum& value, std::span<const std::string_view> names) {
  auto index = static_cast<std::size_t>(value);
  const bool changed = choice_field(label, index, names);
  value = static_cast<Enum>(index);
  return changed;
}

/// A table that fills the rest of its panel, under headings that stay as it scrolls. A width of 0 takes what is left.
struct Column {
  const char* name;
  float width = 0;
};
bool begin_list(const char* id, std::initializer_list<Column> columns);
/// Goes to the next cell, for a field to fill it.
void next_field();

}  // namespace sori::stage

#include "stage/editors/file_browser.hpp"

#include <algorithm>
#include <utility>

#include "stage/editors/widgets.hpp"
#include "stage/units/paths.hpp"

namespace sori::stage {

FileBrowser::FileBrowser(const FileFlow::Pick& request, std::string samples_folder)
    : extensions_(request.extensions),
      saving_(static_cast<bool>(request.would_replace)),
      samples_folder_(std::move(samples_folder)) {
  enter(request.start.empty() ? "." : path_text(native_path(request.start).parent_path()));
  if (saving_) name_ = file_name(request.start);
}

void FileBrowser::enter(const std::string& folder) {
  folder_ = real_path(folder);
  entries_.clear();
  std::error_code error;
  for (std::filesystem::directory_iterator entry(native_path(folder_), error), end; !error && entry != end;
       entry.increment(error)) {
    const std::string name = path_text(entry->path().filename());
    const std::string extension = path_text(entry->path().extension());
    const auto matches = [&](const std::string& wanted) { return same_but_for_case(extension, wanted); };
    std::error_code unreadable;
    const bool is_file = !entry->is_directory(unreadable);
    if (!name.starts_with('.') && (!is_file || std::ranges::any_of(extensions_, matches))) {
      entries_.push_back({is_file, name});
    }
  }
  problem_ = error ? error.message() : "";
  std::ranges::sort(entries_);
}

std::string FileBrowser::path_of(const std::string& name) const {
  return path_text(native_path(folder_) / native_path(name));
}

bool FileBrowser::draw_entries() {
  std::optional<Entry> clicked;
  ImGui::BeginChild("entries", {0, std::clamp(ImGui::GetIO().DisplaySize.y - 280, 60.0F, 260.0F)}, true);
  if (!problem_.empty()) wrapped_text(problem_, palette::kRed);
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(entries_.size()));
  while (clipper.Step()) {
    for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
      const Entry& entry = entries_[i];
      ImGui::PushID(i);
      const ImGuiSelectableFlags flags = entry.is_file ? ImGuiSelectableFlags_AllowDoubleClick : 0;
      if (ImGui::Selectable("##entry", entry.name == name_, flags)) clicked = entry;
      ImGui::PopID();
      ImGui::SameLine(0, 0);
      plain_text(entry.is_file ? entry.name : entry.name + '/', entry.is_file ? palette::kText : palette::kBlue);
    }
  }
  ImGui::EndChild();

  if (!clicked) return false;
  if (!clicked->is_file) {
    enter(path_of(clicked->name));
    return false;
  }
  // A double click on a folder must not take the file that comes under the pointer.
  return std::exchange(name_, clicked->name) == clicked->name && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
}

FileBrowser::Answer FileBrowser::draw() {
  if (button("Up")) enter(path_of(".."));
  ImGui::SameLine();
  if (button("Working folder")) enter(".");
  if (!saving_) {
    ImGui::SameLine();
    if (button("Samples")) enter(samples_folder_);
  }
  wrapped_text(folder_, palette::kDimText);
  bool accepted = draw_entries();

  if (std::exchange(wants_focus_, false)) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(-FLT_MIN);
  accepted |= text_field("##path", name_, ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll,
                         "A name or a path");
  const bool escaped = ImGui::IsItemDeactivated() && ImGui::IsKeyPressed(ImGui::GetKeyIndex(ImGuiKey_Escape));
  accepted |= accent_button(saving_ ? "Save here" : "Choose", 110);
  ImGui::SameLine();
  if (button("Cancel", true, 110) || escaped) return {.cancelled = true};
  if (!accepted || name_.empty()) return {};

  wants_focus_ = true;
  if (!is_folder(path_of(name_))) return {path_of(name_)};
  enter(path_of(std::exchange(name_, {})));
  return {};
}

}  // namespace sori::stage

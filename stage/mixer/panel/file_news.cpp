#include "file_news.hpp"

#include <algorithm>

#include "widgets.hpp"

namespace sori::panel {
namespace {

// Of a path, or of an error, which starts with a path and a colon. The first two characters may be a drive.
std::string file_name_in(std::string_view text) {
  const std::string_view path = text.substr(0, text.find(':', 2));
  return std::string(path.substr(path.find_last_of("/\\") + 1));
}

}  // namespace

void FileNews::notice(const Notification& notification) {
  using Kind = Notification::Kind;
  if (notification.kind == Kind::kReloadFailed || notification.kind == Kind::kLoadFailed) {
    errors_[file_name_in(notification.text)] = notification.text;
    seconds_to_show_ = 0;
  } else if (notification.kind == Kind::kReloaded) {
    reloaded_ = file_name_in(notification.text);
    errors_.erase(reloaded_);
    seconds_to_show_ = 3;
  }
}

void FileNews::draw() {
  if (seconds_to_show_ > 0) {
    seconds_to_show_ -= ImGui::GetIO().DeltaTime;
    ImGui::SameLine(0, em(1));
    label("Reloaded " + reloaded_, kGood);
  }
  if (errors_.empty()) return;

  std::string text;
  for (const auto& [file, error] : errors_) text += error + '\n';
  const ImGuiStyle& style = ImGui::GetStyle();
  const float wrap = ImGui::GetContentRegionAvail().x - 2 * style.WindowPadding.x;
  const float height = std::min(ImGui::CalcTextSize(text.c_str(), nullptr, false, wrap).y, em(5));
  ImGui::PushStyleColor(ImGuiCol_ChildBg, IM_COL32(150, 40, 35, 70));
  ImGui::PushStyleColor(ImGuiCol_Border, kBad);
  if (ImGui::BeginChild("errors", {0, height + ImGui::GetFrameHeightWithSpacing() + 2 * style.WindowPadding.y}, true)) {
    ImGui::AlignTextToFramePadding();
    label("A file is broken. If it was read before, that version stays in use.", kBad);
    ImGui::SameLine();
    if (chip("Dismiss")) errors_.clear();
    ImGui::TextWrapped("%s", text.c_str());
  }
  ImGui::EndChild();
  ImGui::PopStyleColor(2);
}

}  // namespace sori::panel

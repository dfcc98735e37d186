#include "stage/editors/questions.hpp"

#include "stage/editors/widgets.hpp"

namespace sori::stage {
namespace {

constexpr const char* kDialogId = "##question";
constexpr float kAnswerWidth = 110;

}  // namespace

void Questions::draw(const std::string& document_name) {
  // Escape closes any popup.
  if (was_open_ && !ImGui::IsPopupOpen(kDialogId)) flow_.cancel();
  if (flow_.picking() == nullptr) browser_.reset();
  if (flow_.is_asking() && !ImGui::IsPopupOpen(kDialogId)) ImGui::OpenPopup(kDialogId);

  const Vec2 window = from_imgui(ImGui::GetIO().DisplaySize);
  ImGui::SetNextWindowPos({window.x / 2, window.y / 2}, ImGuiCond_Always, {0.5F, 0.5F});
  ImGui::SetNextWindowSize({std::min(560.0F, window.x - 20), 0});
  was_open_ = ImGui::BeginPopupModal(kDialogId, nullptr,
                                     ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoResize);
  if (!was_open_) return;
  if (flow_.error()) {
    draw_error();
  } else if (!flow_.replacing().empty()) {
    draw_replacing();
  } else if (flow_.picking() != nullptr) {
    draw_picking();
  } else if (flow_.asks_to_save()) {
    draw_unsaved(document_name);
  }
  was_open_ = flow_.is_asking();
  if (!was_open_) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
}

void Questions::draw_error() {
  heading("That did not work");
  wrapped_text(*flow_.error());
  if (accent_button("OK", kAnswerWidth) || enter_pressed()) flow_.cancel();
}

void Questions::draw_replacing() {
  heading("Replace what is there?");
  wrapped_text("Saving would replace the present contents of:", palette::kDimText);
  for (const std::string& file : flow_.replacing()) wrapped_text(file);
  if (accent_button("Replace", kAnswerWidth)) flow_.answer_replace();
  ImGui::SameLine();
  if (button("Cancel", true, kAnswerWidth)) flow_.cancel();
}

void Questions::draw_picking() {
  if (!browser_) browser_.emplace(*flow_.picking(), samples_folder_);
  heading(flow_.picking()->title);
  const FileBrowser::Answer answer = browser_->draw();
  if (answer.path) flow_.answer_path(*answer.path);
  if (answer.cancelled) flow_.cancel();
}

void Questions::draw_unsaved(const std::string& document_name) {
  heading("Save your changes?");
  wrapped_text(document_name + " has changes that are not saved.");
  if (accent_button("Save changes", kAnswerWidth) || enter_pressed()) flow_.answer_save();
  ImGui::SameLine();
  if (button("Discard", true, kAnswerWidth)) flow_.answer_discard();
  ImGui::SameLine();
  if (button("Cancel", true, kAnswerWidth)) flow_.cancel();
}

}  // namespace sori::stage

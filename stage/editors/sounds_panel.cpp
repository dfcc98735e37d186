#include "stage/editors/sounds_panel.hpp"

#include <algorithm>
#include <utility>

#include "stage/editors/editor_scene.hpp"
#include "stage/editors/widgets.hpp"

namespace sori::stage {

bool SoundsPanel::draw(UnitState state) {
  draw_commands(state);
  if (begin_list("sounds", {{"State", 92}, {"When", 92}, {"Frame", 48}, {"Volume", 58}, {"Sound"}, {"", 76}})) {
    std::optional<std::ptrdiff_t> removed;
    for (int i = 0; i < std::ssize(sounds()); ++i) {
      ImGui::PushID(i);
      ImGui::TableNextRow();
      draw_moment(sounds()[i]);
      next_field();
      number_field("##volume", sounds()[i].volume, 0, kMaxUnitVolume);
      draw_source(i);
      ImGui::TableNextColumn();
      if (button("Remove##sound")) removed = i;
      ImGui::PopID();
    }
    ImGui::EndTable();
    if (removed) sounds().erase(sounds().begin() + *removed);
  }
  return std::exchange(has_new_bank_, false);
}

void SoundsPanel::draw_commands(UnitState state) {
  const bool has_room = sounds().size() < kMaxUnitSounds;
  ImGui::AlignTextToFramePadding();
  heading("Sounds");
  ImGui::SameLine(0, 20);
  if (button("Add a file...", has_room)) {
    pick_audio(document_.path(),
               [this, state](const std::string& path) { sounds().push_back({.state = state, .source = path}); });
  }
  ImGui::SameLine();
  if (button("Add a bank's sound", has_room)) sounds().push_back({.state = state, .source = "id", .in_bank = true});
  ImGui::SameLine();
  if (!button("Hear with a bank...")) return;
  const auto use = [this](const std::string& path) {
    unload_bank(audio_, std::exchange(bank_, {}));
    has_new_bank_ = true;
    return load_bank(audio_, path).map([this](Bank bank) { bank_ = std::move(bank); });
  };
  flow_.pick(
      {.title = "Load a bank for the preview", .extensions = {".json", ".zip"}, .start = document_.path(), .use = use});
}

void SoundsPanel::draw_moment(UnitSound& sound) {
  next_field();
  choice_field("##on", sound.state, kStateNames);
  const auto frames = static_cast<int>(document_.content().animation(sound.state).content.frames.size());
  if (frames == 0 && sound.trigger == SoundTrigger::kFrame) sound.trigger = SoundTrigger::kStart;
  next_field();
  choice_field("##when", sound.trigger, std::span(kTriggerNames).first(frames == 0 ? 2 : 3));

  next_field();
  int number = 1;
  if (sound.trigger == SoundTrigger::kFrame) {
    number = std::min(sound.frame + 1, frames);
    number_field("##on frame", number, 1, frames);
  }
  sound.frame = number - 1;
}

void SoundsPanel::draw_source(std::size_t index) {
  UnitSound& sound = sounds()[index];
  ImGui::TableNextColumn();
  if (sound.in_bank) {
    ImGui::SetNextItemWidth(180);
    text_field("##id", sound.source, ImGuiInputTextFlags_AutoSelectAll);
    ImGui::SameLine();
    const bool is_known = static_cast<bool>(audio_.find_sound(sound.source));
    return plain_text(is_known ? "in the bank" : "in no loaded bank", is_known ? palette::kDimText : palette::kAmber);
  }
  if (button("File..."))
    pick_audio(sound.source, [this, index](const std::string& path) { sounds()[index].source = path; });
  ImGui::SameLine();
  file_label(sound.source, "");
}

void SoundsPanel::pick_audio(const std::string& start, const std::function<void(const std::string&)>& use) {
  const auto check_and_use = [this, use](const std::string& path) {
    return audio_.load(path).map([&](Sound sound) {
      audio_.unload(sound);
      use(path);
    });
  };
  flow_.pick({.title = "Choose a sound", .extensions = kAudioExtensions, .start = start, .use = check_and_use});
}

}  // namespace sori::stage

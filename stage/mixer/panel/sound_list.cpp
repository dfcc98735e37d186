#include "sound_list.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "widgets.hpp"

namespace sori::panel {
namespace {

bool choose_tag(Catalog& catalog) {
  const Tag before = catalog.tag;
  const auto chosen = std::ranges::find(catalog.tags, catalog.tag, &TagStatus::tag);
  ImGui::PushID("tag");
  if (chip(chosen != catalog.tags.end() ? std::string_view(chosen->name) : "All tags", bool(catalog.tag)))
    ImGui::OpenPopup("tags");
  if (ImGui::BeginPopup("tags")) {
    if (ImGui::Selectable("All tags", !catalog.tag)) catalog.tag = {};
    for (const TagStatus& status : catalog.tags) {
      push_id(status.name);
      if (ImGui::Selectable("##tag", status.tag == catalog.tag)) catalog.tag = status.tag;
      ImGui::PopID();
      ImGui::SameLine(0, 0);
      label(status.name);
      ImGui::SameLine();
      ImGui::TextDisabled("%d", status.sounds);
    }
    ImGui::EndPopup();
  }
  ImGui::PopID();
  return catalog.tag != before;
}

}  // namespace

void SoundList::draw(Catalog& catalog) {
  heading("Sounds");
  ImGui::SameLine();
  ImGui::TextDisabled("%zu of %zu. Click one to play it.", catalog.shown_sounds.size(), catalog.sounds.size());
  draw_filter(catalog);
  draw_place();
  if (!begin_table("sounds", {{"Sound", -2}, {"Bus", -1}, {"State", 3.6F}, {"", 1}})) return;
  for_rows_in_view(catalog.shown_sounds.size(),
                   [&](std::size_t row) { draw_row(catalog, *catalog.shown_sounds[row]); });
  ImGui::EndTable();
}

void SoundList::draw_filter(Catalog& catalog) {
  bool changed = false;
  if (!catalog.tags.empty() || catalog.tag) {
    changed = choose_tag(catalog);
    ImGui::SameLine();
  }
  ImGui::SetNextItemWidth(-1);
  const bool entered = ImGui::InputTextWithHint("##filter", "Filter", catalog.filter.InputBuf,
                                                sizeof catalog.filter.InputBuf, ImGuiInputTextFlags_EnterReturnsTrue);
  if (ImGui::IsItemEdited() || entered || changed) {
    catalog.filter.Build();
    catalog.refilter();
  }
  tooltip("Narrows the sounds, voices and plays. \"a,b\" shows both, \"-a\" hides, and Enter plays the first.");
  if (!entered) return;
  ImGui::SetKeyboardFocusHere(-1);
  if (!catalog.shown_sounds.empty()) play(catalog, catalog.shown_sounds.front()->sound);
}

void SoundList::draw_place() {
  if (chip("3D", placed_)) placed_ = !placed_;
  tooltip("Plays sounds at this distance and bearing from the listener");
  ImGui::SameLine();
  ImGui::BeginDisabled(!placed_);
  ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x / 2);
  ImGui::SliderFloat("##distance", &metres_, 0.5F, 500, "%.1f m", ImGuiSliderFlags_Logarithmic);
  ImGui::SameLine();
  ImGui::SetNextItemWidth(-1);
  ImGui::SliderFloat("##bearing", &degrees_, -180, 180, "%+.0f\u00b0");
  ImGui::EndDisabled();
}

void SoundList::draw_row(Catalog& catalog, const Catalog::NamedSound& named) {
  const SoundStatus status = catalog.inspector.status(named.sound).value_or(SoundStatus{});
  const int voices = catalog.voices_of(named.sound);
  ImGui::PushID(static_cast<int>(named.sound.index));
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  if (ImGui::Selectable("##play")) play(catalog, named.sound);
  if (ImGui::BeginPopupContextItem()) {
    if (ImGui::MenuItem("Play as music")) static_cast<void>(catalog.engine.play_music(named.sound));
    if (ImGui::MenuItem("Play on the next beat")) static_cast<void>(catalog.engine.play_stinger(named.sound));
    if (ImGui::MenuItem("Preload")) catalog.engine.preload(named.sound);
    ImGui::EndPopup();
  }
  ImGui::GetWindowDrawList()->AddTriangleFilled({corner.x, corner.y + em(0.2F)},
                                                {corner.x + em(0.5F), corner.y + em(0.5F)},
                                                {corner.x, corner.y + em(0.8F)}, voices > 0 ? kGood : faint());
  ImGui::SameLine(0, em(0.9F));
  label(named.name);
  ImGui::TableNextColumn();
  label(catalog.name(status.bus), faint());
  ImGui::TableNextColumn();
  if (voices > 0) {
    ImGui::TextColored(ImColor(kGood), "%d live", voices);
    ImGui::TableNextColumn();
    if (stop_button()) catalog.engine.stop(named.sound, Seconds(0.05));
  } else {
    label(to_string(status.state), status.state == LoadState::kFailed ? kBad : faint());
  }
  ImGui::PopID();
}

void SoundList::play(Catalog& catalog, Sound sound) const {
  Engine& engine = catalog.engine;
  const SoundSettings settings = engine.settings(sound);
  catalog.expire();
  // Tracks replace each other, as they would in the game.
  if (settings.loop && catalog.is_under(settings.bus, engine.bus("music")))
    return static_cast<void>(engine.play_music(sound));
  PlayOptions options;
  if (placed_) {
    const float bearing = degrees_ * std::numbers::pi_v<float> / 180;
    options.position = Vec3{metres_ * std::sin(bearing), 0, -metres_ * std::cos(bearing)};
    options.relative = true;
  }
  engine.play(sound, options);
}

}  // namespace sori::panel

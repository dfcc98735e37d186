#include "voice_list.hpp"

#include <cmath>

#include "widgets.hpp"

namespace sori::panel {
namespace {

void draw_voice(Catalog& catalog, const VoiceStatus& voice) {
  label(catalog.name(voice.sound));
  ImGui::TableNextColumn();
  label(catalog.name(voice.bus), faint());
  ImGui::TableNextColumn();
  label(to_string(voice.state), voice.state == VoiceState::kPlaying ? 0 : faint());
  ImGui::TableNextColumn();
  ImGui::Text("%.1f s", voice.position.count());
  ImGui::TableNextColumn();
  if (voice.fate == Fate::kHeard) {
    const float start = ImGui::GetCursorPosX();
    // Adding 0 turns -0 into 0.
    voice.gain > 1e-5F ? ImGui::Text("%.0f dB", std::round(gain_to_db(voice.gain)) + 0.0F) : ImGui::TextUnformatted("");
    ImGui::SameLine();
    ImGui::SetCursorPosX(start + em(3.3F));
    level_bar(voice.gain, 0, em(1));
  } else {
    fate_label(voice.fate);
  }
  ImGui::TableNextColumn();
  ImGui::PushID(static_cast<int>(voice.voice.generation));
  if (stop_button()) catalog.engine.stop(voice.voice, Seconds(0.05));
  ImGui::PopID();
}

}  // namespace

void draw_voices(Catalog& catalog) {
  heading("Voices");
  ImGui::SameLine();
  ImGui::TextDisabled("%zu", catalog.shown_voices.size());
  if (!begin_table("voices", {{"Sound", -3}, {"Bus", -2}, {"State", 3.6F}, {"At", 3.2F}, {"Heard at", 6.5F}, {"", 1}}))
    return;
  for_rows_in_view(catalog.shown_voices.size(),
                   [&](std::size_t row) { draw_voice(catalog, catalog.shown_voices[row]); });
  ImGui::EndTable();
}

}  // namespace sori::panel

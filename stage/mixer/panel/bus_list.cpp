#include "bus_list.hpp"

#include <algorithm>

#include "widgets.hpp"

namespace sori::panel {
namespace {

// About two frames of the game, so that a drag is one smooth move.
constexpr Seconds kFaderGlide{0.03};

void draw_bus_name(const Catalog& catalog, const BusStatus& status) {
  float indent = 0;
  for (const BusStatus* above = &status; above->parent; above = catalog.find(above->parent)) indent += em(0.6F);
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::min(indent, em(3)));
  ImGui::AlignTextToFramePadding();
  label(status.name, status.snapshot_volume != 1 ? kWary : 0);
  if (status.snapshot_volume != 1 && ImGui::IsItemHovered())
    ImGui::SetTooltip("Snapshots add %+.1f dB", gain_to_db(status.snapshot_volume));
}

void draw_fader(Engine& engine, Bus bus) {
  constexpr float kBottom = -60;
  float decibels = std::max(gain_to_db(engine.volume(bus)), kBottom);
  ImGui::SetNextItemWidth(-1);
  if (ImGui::SliderFloat("##fader", &decibels, kBottom, 12, decibels > kBottom ? "%+.1f dB" : "off",
                         ImGuiSliderFlags_AlwaysClamp))
    engine.set_volume(bus, decibels > kBottom ? db_to_gain(decibels) : 0, kFaderGlide);
  if (ImGui::IsItemClicked(ImGuiMouseButton_Right)) engine.set_volume(bus, 1, kFaderGlide);
}

void draw_effect(Engine& engine, EffectId effect) {
  std::optional<EffectInfo> info = engine.info(effect);
  if (!info) return;
  ImGui::PushID(static_cast<int>(effect.index));
  if (chip(info->name, !info->bypassed)) info->bypassed ? engine.engage(effect) : engine.bypass(effect);
  for (EffectInfo::Value& parameter : info->parameters) {
    push_id(parameter.name);
    ImGui::SetNextItemWidth(em(12));
    if (ImGui::SliderFloat("##value", &parameter.value, parameter.min, parameter.max, "%.3f",
                           ImGuiSliderFlags_AlwaysClamp | (parameter.logarithmic ? ImGuiSliderFlags_Logarithmic : 0)))
      engine.set_effect(effect, parameter.name, parameter.value, kFaderGlide);
    ImGui::PopID();
    ImGui::SameLine();
    label(parameter.name);
  }
  ImGui::PopID();
}

void draw_bus_buttons(Engine& engine, Bus bus) {
  const bool muted = engine.is_muted(bus);
  if (chip("M", muted, kBad)) muted ? engine.unmute(bus) : engine.mute(bus);
  tooltip("Mute");
  ImGui::SameLine(0, em(0.15F));
  const bool paused = engine.is_paused(bus);
  if (chip("P", paused, kWary)) paused ? engine.resume(bus) : engine.pause(bus);
  tooltip("Pause");
  const std::vector<EffectId> effects = engine.effects(bus);
  if (effects.empty()) return;
  ImGui::SameLine(0, em(0.15F));
  if (chip("fx")) ImGui::OpenPopup("effects");
  if (!ImGui::BeginPopup("effects")) return;
  for (const EffectId effect : effects) draw_effect(engine, effect);
  ImGui::EndPopup();
}

}  // namespace

void BusList::draw(Catalog& catalog) {
  heading("Buses");
  const float buttons = 3.4F * ImGui::GetFrameHeight() / em(1) + 0.3F;
  if (begin_table("buses", {{"Bus", -3}, {"", buttons}, {"Volume", -4}, {"Level", -3}})) {
    for_rows_in_view(catalog.buses.size(), [&](std::size_t row) {
      const BusStatus& status = catalog.buses[row];
      ImGui::PushID(static_cast<int>(status.bus.index));
      draw_bus_name(catalog, status);
      ImGui::TableNextColumn();
      draw_bus_buttons(catalog.engine, status.bus);
      ImGui::TableNextColumn();
      draw_fader(catalog.engine, status.bus);
      ImGui::TableNextColumn();
      draw_meter(catalog.engine, status.bus);
      ImGui::PopID();
    });
    ImGui::EndTable();
  }
  std::erase_if(needles_, [](const auto& entry) { return entry.second.last_drawn != ImGui::GetFrameCount(); });
}

void BusList::draw_meter(Engine& engine, Bus bus) {
  constexpr float kFallDbPerSecond = 24;
  const auto [entry, is_new] = needles_.try_emplace(bus);
  Needle& needle = entry->second;
  if (is_new) needle.meter = engine.meter(bus);
  needle.last_drawn = ImGui::GetFrameCount();
  const Levels levels = needle.meter.levels();
  needle.held_peak = std::max(levels.peak, needle.held_peak * db_to_gain(-kFallDbPerSecond * ImGui::GetIO().DeltaTime));
  level_bar(levels.rms, needle.held_peak, ImGui::GetFrameHeight());
  if (ImGui::IsItemHovered())
    ImGui::SetTooltip("RMS %.1f dB, peak %.1f dB", gain_to_db(levels.rms), gain_to_db(needle.held_peak));
}

}  // namespace sori::panel

#include "play_log.hpp"

#include <vector>

#include "widgets.hpp"

namespace sori::panel {

void PlayLog::update(const Catalog& catalog) {
  constexpr std::size_t kMostRows = 2000;
  for (const PastPlay& play : catalog.inspector.past_plays(seen_)) {
    const auto [place, is_new] = places_.try_emplace(key_of(play));
    if (is_new) {
      place->second = rows_.emplace(rows_.begin());
      place->second->name = catalog.name(play.sound);
    }
    rows_.splice(rows_.begin(), rows_, place->second);
    rows_.front().play = play;
    ++rows_.front().count;
    seen_ = play.number;
    if (rows_.size() <= kMostRows) continue;
    places_.erase(key_of(rows_.back().play));
    rows_.pop_back();
  }
}

void PlayLog::draw(const Catalog& catalog) {
  heading("Past plays");
  ImGui::SameLine();
  if (chip("Only unheard", only_unheard_)) only_unheard_ = !only_unheard_;
  ImGui::SameLine();
  if (chip("Clear")) {
    rows_.clear();
    places_.clear();
  }
  std::vector<const Row*> shown;
  for (const Row& row : rows_) {
    // A misspelt id has no sound, and is in the words of the refusal.
    const bool matches = catalog.shows(row.play.sound) ||
                         (!row.play.sound && !catalog.tag && catalog.filter.PassFilter(row.play.refusal.c_str()));
    if (matches && (!only_unheard_ || row.play.fate != Fate::kHeard)) shown.push_back(&row);
  }
  if (!begin_table("plays", {{"Sound", -2}, {"Times", 2.8F}, {"Fate", 5.4F}, {"Why", -5}})) return;
  for_rows_in_view(shown.size(), [&](std::size_t index) {
    const Row& row = *shown[index];
    label(row.name);
    ImGui::TableNextColumn();
    label(std::to_string(row.count));
    if (ImGui::IsItemHovered()) {
      ImGui::SetTooltip("The last ended %.1f s ago",
                        static_cast<double>(catalog.engine.frame() - row.play.frame) / catalog.engine.rate());
    }
    ImGui::TableNextColumn();
    fate_label(row.play.fate);
    ImGui::TableNextColumn();
    label(row.play.refusal.empty() ? explain(row.play.fate) : row.play.refusal.c_str(), faint());
  });
  ImGui::EndTable();
}

}  // namespace sori::panel

#include "stage/editors/waypoint_panel.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "stage/editors/field_view.hpp"
#include "stage/frame/scene.hpp"

namespace sori::stage {
namespace {

constexpr float kFieldWidth = 92;
constexpr float kSecondColumn = 190;

void either(const char* off, const char* on, bool& value) {
  if (ImGui::RadioButton(off, !value)) value = false;
  ImGui::SameLine(kSecondColumn);
  if (ImGui::RadioButton(on, value)) value = true;
}

void reading(std::string_view name, const std::string& value) {
  plain_text(name, palette::kDimText);
  ImGui::SameLine(114);
  plain_text(value);
}

}  // namespace

float WaypointPanel::speed_scale() const { return per_frame_ ? kUpdateRate : 1; }

void WaypointPanel::speed_field(const char* label, float& speed) const {
  float shown = speed / speed_scale();
  ImGui::SetNextItemWidth(kFieldWidth);
  if (number_field(label, shown, 0, kMaxSpeed)) speed = std::clamp(shown * speed_scale(), kMinSpeed, kMaxSpeed);
}

void WaypointPanel::draw_speed_unit() { either("Pixels a second", "Pixels a frame", per_frame_); }

void WaypointPanel::draw_place(PatternDocument& document, Place previous) {
  either("Absolute", "Relative", relative_);
  Place place = document.waypoints()[*document.selected()].place;
  const auto coordinate = [&](const char* label, float& value, float origin) {
    float shown = value - origin;
    ImGui::SetNextItemWidth(kFieldWidth);
    if (number_field(label, shown, -2 * kMaxPixels, 2 * kMaxPixels)) value = origin + shown;
  };
  coordinate(relative_ ? "dx" : "x", place.x, relative_ ? previous.x : 0);
  ImGui::SameLine(kSecondColumn);
  coordinate(relative_ ? "dy" : "y", place.y, relative_ ? previous.y : 0);
  document.move_selected(place);
}

void WaypointPanel::draw_selected(PatternDocument& document, const Route& route, float speed) {
  const std::size_t index = *document.selected();
  Waypoint& waypoint = document.waypoints()[index];
  const Place previous = index == 0 ? Place() : document.waypoints()[index - 1].place;
  // A field that is being typed in must not carry its text over to the next waypoint selected.
  ImGui::PushID(static_cast<int>(index));
  draw_place(document, previous);

  ImGui::SetNextItemWidth(kFieldWidth);
  choice_field("State", waypoint.state, std::span(kStateNames).first(2));
  ImGui::SameLine(kSecondColumn);
  ImGui::SetNextItemWidth(kFieldWidth);
  number_field("Wait (s)", waypoint.wait, 0, kMaxWaitSeconds);

  bool has_speed = waypoint.speed.has_value();
  if (ImGui::Checkbox("Its own speed", &has_speed)) waypoint.speed = has_speed ? std::optional(speed) : std::nullopt;
  if (waypoint.speed) {
    ImGui::SameLine(kSecondColumn);
    speed_field("##own speed", *waypoint.speed);
  }
  ImGui::PopID();

  const Heading way = heading_between(previous, waypoint.place);
  const bool moves = index > 0 && way.distance > 0;
  reading("Direction", moves ? fmt::format("{:.1f}° clockwise from up", way.degrees) : "none");
  reading("Distance", index > 0 ? fmt::format("{:.1f} px", way.distance) : "none: the unit starts here");
  reading("Arrives at", fmt::format("{}, {} after {:.2f} s", short_number(waypoint.place.x),
                                    short_number(waypoint.place.y), route.arrival(index).count()));
}

void WaypointPanel::draw_list(PatternDocument& document, const Route& route) {
  const float number_width =
      std::max(ImGui::CalcTextSize(std::to_string(document.waypoints().size()).c_str()).x, 20.0F);
  if (!begin_list("waypoints", {{"#", number_width}, {"State", 42}, {"x"}, {"y"}, {"Wait"}, {"Speed"}, {"Time"}}))
    return;
  const float row_height = ImGui::GetTextLineHeight() + 2 * ImGui::GetStyle().CellPadding.y;
  if (document.selected() && std::exchange(listed_, document.selected()) != document.selected()) {
    const float top = static_cast<float>(*listed_) * row_height;
    ImGui::SetScrollY(std::min(std::max(ImGui::GetScrollY(), top + 2 * row_height - ImGui::GetWindowHeight()), top));
  }
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(document.waypoints().size()), row_height);
  while (clipper.Step()) {
    for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
      const Waypoint& waypoint = document.waypoints()[i];
      const double arrival = route.arrival(i).count();
      ImGui::TableNextRow();
      ImGui::TableNextColumn();
      const bool is_selected = document.selected() == static_cast<std::size_t>(i);
      if (ImGui::Selectable(std::to_string(i + 1).c_str(), is_selected, ImGuiSelectableFlags_SpanAllColumns)) {
        document.select(i);
      }
      ImGui::TableNextColumn();
      plain_text(name_of(waypoint.state), colour_of(waypoint.state));
      for (const std::string& cell :
           {short_number(waypoint.place.x), short_number(waypoint.place.y), short_number(waypoint.wait),
            waypoint.speed ? short_number(*waypoint.speed / speed_scale()) : "",
            fmt::format("{:.{}f}", arrival, arrival < 100 ? 2 : 0)}) {
        ImGui::TableNextColumn();
        plain_text(cell);
      }
    }
  }
  ImGui::EndTable();
}

}  // namespace sori::stage

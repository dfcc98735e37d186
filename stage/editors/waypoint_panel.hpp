#pragma once

#include "stage/editors/pattern_document.hpp"
#include "stage/editors/widgets.hpp"
#include "stage/units/route.hpp"

namespace sori::stage {

/// The pattern editor's fields for the selected waypoint, and its list of all of them.
class WaypointPanel {
 public:
  /// `speed` is the unit's own.
  void draw_selected(PatternDocument& document, const Route& route, float speed);
  void draw_list(PatternDocument& document, const Route& route);

  /// Edits a speed in pixels a second, shown in whichever unit draw_speed_unit has chosen.
  void speed_field(const char* label, float& speed) const;
  void draw_speed_unit();

 private:
  void draw_place(PatternDocument& document, Place previous);
  float speed_scale() const;

  bool relative_ = false;
  bool per_frame_ = false;
  std::optional<std::size_t> listed_;
};

}  // namespace sori::stage

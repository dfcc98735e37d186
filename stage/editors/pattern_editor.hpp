#pragma once

#include <optional>

#include "stage/editors/editor_scene.hpp"
#include "stage/editors/field_view.hpp"
#include "stage/editors/pattern_document.hpp"
#include "stage/editors/pattern_preview.hpp"
#include "stage/editors/waypoint_panel.hpp"

namespace sori::stage {

class PatternEditor final : public EditorScene {
 public:
  void update() override;
  const FieldView& view() const { return view_; }

 private:
  struct Drag {
    Vec2 grabbed_at;
    Place started_at;
    bool has_moved = false;
  };

  Result<> begin(const Arguments& arguments) override;
  Document& document() override { return document_; }
  void draw(const Canvas& canvas, Rect area) override;
  bool handle_own(const Event& event) override;
  bool is_dragging() const override { return drag_.has_value(); }

  Route route() const { return {document_.content(), speed_, loop_}; }
  void toggle_play();
  void fit_view();
  bool handle_key(const Event& event);
  void grab(Vec2 point);
  void drag_to(Vec2 point);
  void draw_field(const Canvas& canvas);
  void draw_playing();
  void draw_waypoints();

  PatternDocument document_;
  int fitted_edition_ = 0;
  FieldView view_;
  WaypointPanel panel_;
  std::optional<PatternPreview> preview_;
  std::optional<Drag> drag_;
  float speed_ = kDefaultSpeed;
  bool loop_ = false;
};

}  // namespace sori::stage

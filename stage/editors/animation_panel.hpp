#pragma once

#include "stage/editors/file_flow.hpp"
#include "stage/editors/unit_document.hpp"
#include "stage/frame/stage.hpp"
#include "stage/units/unit.hpp"

namespace sori::stage {

/// The unit editor's fields for one state's animation: its file, its sheet and its frames.
class AnimationPanel {
 public:
  AnimationPanel(Stage& stage, UnitDocument& document, FileFlow& flow)
      : stage_(stage), document_(document), flow_(flow) {}

  /// `playing` may be null.
  void draw(const Unit* playing);
  UnitState state() const { return state_; }

 private:
  const Linked<Animation>& linked() const { return document_.content().animation(state_); }
  void draw_states();
  void draw_files();
  void pick_sheet();
  void draw_sheet(const Image& sheet, Animation& animation, int playing_frame) const;
  void draw_frames(Animation& animation, int playing_frame);

  Stage& stage_;
  UnitDocument& document_;
  FileFlow& flow_;
  UnitState state_ = UnitState::kIdle;
  int selected_ = 0;
};

bool fits_on(const AnimationFrame& frame, const Image& sheet);

}  // namespace sori::stage

#pragma once

#include <memory>
#include <vector>

#include "stage/frame/stage.hpp"

namespace sori::stage {

inline constexpr int kRecordingRate = 48'000;

/// Runs a stage in simulated time, with no display or device. The same input gives the same sound and pictures.
class Simulation {
 public:
  /// The sound is 48 kHz stereo, and goes to StageOptions::listener. If the options bring a back end, the engine plays
  /// on that instead, and time passes by sleeping on its clock.
  explicit Simulation(StageOptions options);

  Stage& stage() { return stage_; }
  void resize(Vec2 size) { size_ = size; }

  /// Updates, renders, and lets kStep pass, or less of it.
  void step(Seconds duration = kStep);
  /// Draws the scene as it is now.
  Bitmap picture();

 private:
  TapCallback listener_;
  bool is_offline_;
  Stage stage_;
  Vec2 size_ = kDefaultSize;
  std::vector<float> mix_;
};

}  // namespace sori::stage

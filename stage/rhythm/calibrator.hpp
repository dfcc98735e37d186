#pragma once

#include <optional>
#include <vector>

#include "sori/calibration.hpp"
#include "stage/frame/stage.hpp"

namespace sori::stage {

inline constexpr int kCalibrationTaps = 16;

/// Puts the calibration of earlier runs in force.
Result<> restore_calibration(Stage& stage);
/// The active output's offset. Nothing if there is no output.
std::optional<Seconds> active_offset(Engine& audio);

/// Plays a click, and measures how late the player taps along.
class Calibrator {
 public:
  explicit Calibrator(Stage& stage);

  void tap(HostTime moment);
  /// Set once there are enough taps.
  const std::optional<Result<TapResult>>& result() const { return result_; }
  /// Adds the result to the active output's offset, and saves that for later runs.
  Result<> keep();
  /// Sets the offset back to 0, and saves that.
  Result<> reset();

  void draw(const Canvas& canvas, Rect area) const;

 private:
  Result<> adjust(Seconds change);

  Stage& stage_;
  std::vector<Seconds> taps_;
  std::optional<Result<TapResult>> result_;
};

}  // namespace sori::stage

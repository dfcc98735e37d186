#pragma once

#include <vector>

#include "sori/meter.hpp"
#include "stage/frame/canvas.hpp"

namespace sori::stage {

/// A bus's spectrum, as bars that jump up and sink back.
class SpectrumBars {
 public:
  SpectrumBars(Meter meter, int count, float top_hz) : meter_(std::move(meter)), top_hz_(top_hz), heights_(count) {}

  void update();
  /// The colour runs from `low` to `high` with the frequency.
  void draw(const Canvas& canvas, Rect area, Colour low, Colour high) const;

 private:
  Meter meter_;
  float top_hz_;
  /// From 0 to 1.
  std::vector<float> heights_;
};

}  // namespace sori::stage

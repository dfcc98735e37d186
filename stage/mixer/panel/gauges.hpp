#pragma once

#include "sori/engine.hpp"

namespace sori::panel {

/// The line at the top: CPU load, voices, memory, dropouts and the loudness of the mix.
class Gauges {
 public:
  explicit Gauges(Engine& engine) : engine_(engine), meter_(engine.loudness_meter(engine.bus("master"))) {}

  void draw();

 private:
  Engine& engine_;
  LoudnessMeter meter_;
  // Held for a moment, so that the figures can be read.
  Loudness loudness_;
  double reading_due_ = 0;
};

}  // namespace sori::panel

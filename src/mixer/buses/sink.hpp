#pragma once

#include <algorithm>

#include "base/block.hpp"

namespace sori {

/// Up to eight rows that sound is added into. They are cleared only when something first is, so silence is free.
struct Sink {
  Row* rows = nullptr;
  int outputs = 0;
  bool fed = false;
  /// Its place in the RowBatch, or -1.
  int lane = -1;

  Row* feed() {
    if (!fed) std::fill_n(rows, outputs, Row{});
    fed = true;
    return rows;
  }
};

}  // namespace sori

#pragma once

#include <vector>

#include "dsp/sinc_table.hpp"

namespace sori {

/// The most source frames that a voice reads per output frame: a 384 kHz clip at pitch 16 in a 48 kHz engine.
inline constexpr double kMaxStep = 128;

/// The filter for every speed that a voice can play at. A faster one needs a lower cutoff and so more taps, which
/// keeps the cost in proportion to the source frames read.
class SincLadder {
 public:
  /// The tables never change, so all engines share them. The first call builds them.
  static const SincLadder& shared();

  /// `step` is source frames per output frame.
  const SincTable& choose(double step, int source_rate) const;
  int max_taps() const { return rungs_.back().taps(); }

 private:
  SincLadder();

  SincTable short_;
  SincTable steep_;
  std::vector<double> top_steps_;
  std::vector<SincTable> rungs_;
};

}  // namespace sori

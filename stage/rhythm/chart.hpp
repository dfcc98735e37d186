#pragma once

#include <vector>

#include "sori/units.hpp"

namespace sori::stage {

inline constexpr int kLanes = 4;

enum class Difficulty { kEasy, kHard };

struct ChartNote {
  /// In song time.
  Seconds time{0};
  int lane = 0;
  /// How long its key is to be held. 0 for a tap.
  Seconds hold{0};

  Seconds end() const { return time + hold; }
};

/// The song's tune as notes to play, in order of time. Higher notes lie further right. Easy has only those on a beat.
std::vector<ChartNote> make_chart(Difficulty difficulty);

}  // namespace sori::stage

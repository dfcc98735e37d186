#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "sori/export.h"
#include "sori/result.hpp"
#include "sori/units.hpp"

namespace sori {

inline constexpr double kMinBpm = 1;
inline constexpr double kMaxBpm = 10'000;
inline constexpr double kMaxBeat = 1e9;

/// From `beat` on, a new tempo, a new metre, or both. A new metre starts a bar, and so needs a whole beat.
struct TempoChange {
  double beat = 0;
  std::optional<double> bpm;
  std::optional<int> beats_per_bar;
};

/// A piece's tempo, as a musician would give it.
struct Tempo {
  double bpm = 120;
  int beats_per_bar = 4;
  /// Where beat 0, the start of bar 0, is in the clip.
  Seconds first_beat{0};
  /// In any order.
  std::vector<TempoChange> changes;
};

/// Converts between seconds of a clip, beats and bars. Beats and bars count from 0, have fractions, and are negative
/// before the first beat, where the opening tempo and metre hold.
class SORI_API TempoMap {
 public:
  /// 120 beats a minute, four to the bar.
  TempoMap();
  /// An error names the value that is wrong.
  static Result<TempoMap> make(const Tempo& tempo);

  double beat_at(Seconds time) const;
  Seconds time_of_beat(double beat) const;
  double bar_of_beat(double beat) const;
  double beat_of_bar(double bar) const;

  double bpm_at(double beat) const;
  int beats_per_bar_at(double beat) const;
  /// What make() turns into this very map.
  Tempo tempo() const;

 private:
  /// Where a tempo starts. Every answer is one step from an anchor, so no error builds up.
  struct Anchor {
    double beat;
    double seconds;
    double bpm;
  };
  struct Metre {
    double beat;
    double bar;
    int beats_per_bar;
  };

  std::vector<Anchor> anchors_;
  std::vector<Metre> metres_;
};

}  // namespace sori

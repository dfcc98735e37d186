#pragma once

#include <array>
#include <cstdint>

#include "base/chains.hpp"
#include "mixer/voices/positions.hpp"

namespace sori {

/// Decides how much quieter a copy of a sound is for the copies that play already.
class Overlap {
 public:
  Overlap(const PagedArray<Playback>& voices, const Chains& peers, const Groups& groups, const Positions& positions)
      : voices_(voices), peers_(peers), groups_(groups), positions_(positions) {}

  /// The gain for a voice that begins now, if its sound has an overlap_gain, and if it has none.
  float by_count(const Playback& voice, Frame now) const;
  float by_power(const Playback& voice, Frame now);

 private:
  // Copies that began on one frame, in step with each other and at about one level.
  struct Cohort {
    Frame frame = kNow;
    std::uint64_t key = 0;
    float level = 0;
    // What they add up to on each side.
    float left = 0;
    float right = 0;
  };

  float level_of(const Playback& voice, Frame now) const;

  const PagedArray<Playback>& voices_;
  const Chains& peers_;
  const Groups& groups_;
  const Positions& positions_;
  // Open addressing. An entry of an earlier frame is empty.
  std::array<Cohort, 4096> cohorts_{};
};

}  // namespace sori

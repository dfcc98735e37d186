#pragma once

#include <array>
#include <span>

#include "base/block.hpp"

namespace sori::fx {

/// A second-order state-variable filter with trapezoidal integrators. No setting lets its state grow unfed, and nor
/// does a weighted mean of two settings, so it can go from one to another in a straight line at any speed.
struct SectionShape {
  /// How the two states move each other.
  float band_loss = 0;
  float coupling = 0;
  float low_gain = 0;
  /// What the output takes from the input and from each state.
  float of_input = 1;
  float of_band = 0;
  float of_low = 0;

  bool operator==(const SectionShape&) const = default;
};

/// A section for up to kMaxChannels, which goes from one shape to the other over the next block.
struct FilterSection {
  SectionShape from;
  SectionShape to;
  std::array<float, kMaxChannels> band{};
  std::array<float, kMaxChannels> low{};

  void move_to(const SectionShape& shape) {
    from = to;
    to = shape;
  }
  void clear() { band = low = {}; }
};

inline constexpr int kMaxSections = 5;

/// Runs a block of channels that lie end to end through up to kMaxSections in turn.
void run_sections(std::span<FilterSection* const> sections, float* samples, int channels);

}  // namespace sori::fx

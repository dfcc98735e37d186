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

/// What a section does over a run of frames at once. Its output and the change in its states are weighted sums of the
/// input and of the states that it began with, so a vector can hold consecutive frames.
struct SectionLeap {
  static constexpr int kFrames = 16;

  explicit SectionLeap(const SectionShape& of);
  SectionLeap() : SectionLeap(SectionShape{}) {}

  /// The impulse response, after kFrames zeroes.
  std::array<float, 2 * kFrames> response{};
  std::array<float, kFrames> out_of_band{};
  std::array<float, kFrames> out_of_low{};
  std::array<float, kFrames> band_of_input{};
  std::array<float, kFrames> low_of_input{};
  float band_of_band;
  float band_of_low;
  float low_of_band;
  float low_of_low;
  SectionShape shape;
};

/// A section for up to kMaxChannels, which goes from one shape to the other over the next block.
struct FilterSection {
  SectionShape from;
  SectionShape to;
  std::array<float, kMaxChannels> band{};
  std::array<float, kMaxChannels> low{};
  /// For the shape that it last held still at.
  SectionLeap leap;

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

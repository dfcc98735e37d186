#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "dsp/fast_convolution.hpp"
#include "spatial/ambisonics.hpp"

namespace sori {

/// Left, then right.
inline constexpr int kEars = 2;

/// How long a designed filter is. With what a change of rate adds, it fills one block at 48 kHz.
inline constexpr double kHrtfSeconds = 0.00254;

/// The impulse response from each channel of the field to each ear, at the rate of the measurements.
struct HrtfTaps {
  double rate = 0;
  std::array<std::array<std::vector<float>, kFieldChannels>, kEars> ears;
};

/// The taps of the built-in set.
HrtfTaps builtin_hrtf_taps();

/// How many blocks long the filters are at an engine's rate.
int hrtf_blocks(int rate);

/// The same frequency response at `rate`, in hrtf_blocks(rate) blocks.
HrtfTaps resample_taps(const HrtfTaps& taps, int rate);

inline constexpr int kFieldTiles = kBlockFrames / fx::BinTile::kBins;

/// The spectra of a field's channels. Those of one tile lie together, since their products are summed.
using FieldSpectra = std::array<fx::BinTile, kFieldTiles * kFieldChannels>;

class HrtfFilters {
 public:
  /// One block of the taps of every filter.
  using Part = std::array<FieldSpectra, kEars>;

  HrtfFilters(const HrtfTaps& taps, int rate);

  const std::vector<Part>& parts() const { return parts_; }

  /// A hash of the filters, which is never 0. Loading the same ones again therefore changes nothing.
  std::uint64_t id() const { return id_; }

 private:
  std::vector<Part> parts_;
  std::uint64_t id_ = 0;
};

}  // namespace sori

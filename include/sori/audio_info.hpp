#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "sori/units.hpp"

namespace sori {

inline constexpr int kMinClipRate = 1'000;
inline constexpr int kMaxClipRate = 768'000;
/// The longest clip: over 24 hours at 48 kHz.
inline constexpr Frame kMaxClipFrames = 0xFFFF'FFFF;

/// The frames [start, end) of a clip.
struct LoopRegion {
  Frame start = 0;
  Frame end = 0;

  bool operator==(const LoopRegion&) const = default;
};

/// A named place in a clip.
struct Marker {
  Frame frame = 0;
  std::string name;

  bool operator==(const Marker&) const = default;
};

struct FileSurvey;

/// What a piece of audio is. All positions are frames at its own rate.
struct AudioInfo {
  /// "wav", "aiff", "flac", "vorbis", "opus", "mp3", "module", "pcm", or what a game's decoder says.
  std::string format;
  int rate = 0;
  int channels = 0;
  /// The speakers that the channels are for, as a WAV channel mask. 0 means the usual ones for the channel count.
  std::uint32_t speakers = 0;
  Frame frames = 0;
  /// Every sample is a 16-bit integer, so it can be held in two bytes with nothing lost.
  bool fits_16_bits = false;
  std::optional<LoopRegion> loop;
  /// In order of frame.
  std::vector<Marker> markers;
  /// What was wrong with the file without keeping it from playing. Each names the file.
  std::vector<std::string> warnings;
  /// What Sori learnt by reading the file, so that it can open it again quickly. A game leaves this alone.
  std::shared_ptr<const FileSurvey> survey;
};

}  // namespace sori

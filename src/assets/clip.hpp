#pragma once

#include "sori/sound.hpp"

namespace sori {

/// Interleaved samples in memory, for the clip frames [begin, end). They are 16-bit or float, as the clip says.
struct Run {
  /// The first sample of frame `begin`, or null where there is no audio.
  const void* samples = nullptr;
  Frame begin = 0;
  Frame end = 0;
};

/// Loaded audio as the mixer sees it. It never changes, so any thread may read it.
struct Clip {
  virtual ~Clip() = default;

  /// Samples are held as 16-bit if `info.fits_16_bits`, and else as float.
  ClipInfo info;
  /// All of a decoded clip. Null for the other kinds, whose voices each read a Feed.
  const void* samples = nullptr;
  /// A rough RMS level, by which voices are ranked.
  float level = 1;
  /// The canonical path of its file. Empty if it came from memory.
  std::string path;
};

}  // namespace sori

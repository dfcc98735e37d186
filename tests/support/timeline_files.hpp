#pragma once

#include <span>
#include <string>
#include <string_view>

#include "support/signals.hpp"
#include "support/temp_dir.hpp"

namespace sori::test {

/// A folder with audio for timelines to play. All of it lasts one second at 48 kHz:
/// - level.wav: stereo, 0.25 throughout
/// - ramp.wav: stereo, where frame i is i / 65536
/// - tone.wav: mono, 440 Hz at 0.25
class TimelineFiles : public TempDir {
 public:
  TimelineFiles();

  void write_audio(std::string_view name, std::span<const float> samples, int channels, int rate = kRate) const;
  /// Throws if the file cannot be decoded.
  Samples read_audio(std::string_view name) const;
};

}  // namespace sori::test

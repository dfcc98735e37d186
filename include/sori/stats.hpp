#pragma once

#include <cstddef>
#include <cstdint>

namespace sori {

/// An engine's counters. The 64-bit ones count up from when it was made.
struct Stats {
  /// Voices alive, paused and scheduled ones included.
  int voices = 0;
  int heard_voices = 0;
  int virtual_voices = 0;
  /// The share of real time that mixing took, over about the last quarter of a second. 1 is too slow to keep up.
  float cpu_load = 0;
  /// Times that the device ran out of audio.
  std::uint64_t device_underruns = 0;
  /// Times that a stream ran out of audio.
  std::uint64_t stream_underruns = 0;
  /// Calls that were refused or replaced by a later one because the command queue was full.
  std::uint64_t dropped_commands = 0;
  /// Timed commands that arrived after their frame, and so acted at once.
  std::uint64_t late_commands = 0;
  std::uint64_t stolen_voices = 0;
  /// One-shots dropped because their sound loaded too late.
  std::uint64_t late_voices = 0;
  /// Notifications lost because poll() was not called.
  std::uint64_t dropped_notifications = 0;
  /// Memory held by clips, and by the buffers of playing streams.
  std::size_t clip_bytes = 0;
  std::size_t stream_bytes = 0;
};

}  // namespace sori

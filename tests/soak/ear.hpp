#pragma once

#include <atomic>
#include <cstdint>
#include <span>

namespace sori::soak {

/// Reports a sample that is not finite or is above the ceiling. Returns the peak.
float check_samples(std::span<const float> samples, float ceiling, const char* where);

/// Listens to all that leaves an engine. One thread at a time hears, and any may read.
class Ear {
 public:
  void hear(std::span<const float> samples);
  /// The highest sample since the last call.
  float take_peak() { return peak_.exchange(0, std::memory_order_relaxed); }
  /// How many samples came in pieces that were louder than the metronome.
  std::uint64_t sounding() const { return sounding_.load(std::memory_order_relaxed); }
  std::uint64_t heard() const { return heard_.load(std::memory_order_relaxed); }

 private:
  std::atomic<float> peak_{0};
  std::atomic<std::uint64_t> sounding_{0};
  std::atomic<std::uint64_t> heard_{0};
};

}  // namespace sori::soak

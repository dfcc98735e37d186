#include "ear.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "faults.hpp"

namespace sori::soak {

float check_samples(std::span<const float> samples, float ceiling, const char* where) {
  // As integers, magnitudes keep their order, and NaN is above them all.
  std::int32_t most = 0;
  for (const float sample : samples) most = std::max(most, std::bit_cast<std::int32_t>(sample) & 0x7FFF'FFFF);
  const auto peak = std::bit_cast<float>(most);
  if (!(peak <= ceiling)) report_fault("sample", fmt::format("{} in {}", peak, where));
  return peak;
}

void Ear::hear(std::span<const float> samples) {
  const float peak = check_samples(samples, 1, "the output");
  if (peak > peak_.load(std::memory_order_relaxed)) peak_.store(peak, std::memory_order_relaxed);
  heard_.fetch_add(samples.size(), std::memory_order_relaxed);
  if (peak > 0.01F) sounding_.fetch_add(samples.size(), std::memory_order_relaxed);
}

}  // namespace sori::soak

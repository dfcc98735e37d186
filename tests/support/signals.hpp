#pragma once

#include <cstdint>
#include <span>
#include <vector>

// Test signals, and the measurements that stand in for listening.
namespace sori::test {

using Samples = std::vector<float>;

inline constexpr int kRate = 48'000;

Samples sine(double hz, double seconds, int rate = kRate, double amplitude = 0.5);
Samples constant(float value, double seconds, int rate = kRate);
/// White noise between -amplitude and amplitude.
Samples noise(std::size_t count, std::uint32_t seed = 1, float amplitude = 0.5F);

/// One channel of interleaved audio.
Samples channel(std::span<const float> interleaved, int index, int channels = 2);
Samples interleave(const std::vector<Samples>& channels);

double peak(std::span<const float> samples);
double rms(std::span<const float> samples);
double decibels(double ratio);
/// The largest difference between two signals, which is infinite if their lengths differ or either has a NaN.
double max_difference(std::span<const float> a, std::span<const float> b);

/// The least-squares fit of a sine at a known frequency.
struct SineFit {
  double amplitude;
  double phase;
  /// The sine's power over that of all the rest.
  double sinad_db;
};
SineFit fit_sine(std::span<const float> samples, double hz, int rate = kRate);

/// The largest second difference. A step shows here at its full size, a 5 ms ramp at 1/240 of its size, and a tone of
/// up to 500 Hz at under 1/200 of its amplitude.
double sharpest_bend(std::span<const float> samples);

}  // namespace sori::test

#include "meters/spectrum.hpp"

#include <kiss_fftr.h>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace sori {

PowerSpectrum::PowerSpectrum(int bins)
    : fft_(kiss_fftr_alloc(2 * bins, 0, nullptr, nullptr), &std::free), window_(2 * bins) {
  // A sine puts half of its amplitude, times the window's sum, in its bin.
  for (int i = 0; i < 2 * bins; ++i)
    window_[i] = static_cast<float>((1 - std::cos(std::numbers::pi * i / bins)) / bins);
}

std::vector<float> PowerSpectrum::of(std::span<const float> samples, int channels) {
  samples = samples.last(window_.size() * channels);
  std::vector<float> windowed(window_.size());
  std::vector<kiss_fft_cpx> transform(bins() + 1);
  std::vector<float> power(bins());
  const float share = 1 / static_cast<float>(channels);
  for (int c = 0; c < channels; ++c) {
    for (std::size_t i = 0; i < window_.size(); ++i) windowed[i] = samples[i * channels + c] * window_[i];
    kiss_fftr(fft_.get(), windowed.data(), transform.data());
    for (std::size_t i = 0; i < power.size(); ++i) {
      power[i] += (transform[i].r * transform[i].r + transform[i].i * transform[i].i) * share;
    }
  }
  // A constant has no negative frequency to share its amplitude with.
  power.front() /= 4;
  return power;
}

std::vector<float> band_amplitudes(std::span<const float> power, int count, double low_bin, double high_bin) {
  // The window spreads a sine's power over its neighbours, so that they sum to this much of it.
  constexpr double kHannBandwidth = 1.5;
  const auto bins = static_cast<double>(power.size());
  // Bin i reaches from i to i + 1 on this scale, and a band takes the part of each bin that it covers.
  const auto edge = [&](int band) {
    return std::min(low_bin * std::pow(high_bin / low_bin, static_cast<double>(band) / count) + 0.5, bins);
  };
  std::vector<float> amplitudes(count);
  for (int band = 0; band < count; ++band) {
    const double from = edge(band);
    const double to = edge(band + 1);
    double sum = 0;
    for (auto i = static_cast<int>(from); i < to; ++i)
      sum += power[i] * (std::min(i + 1.0, to) - std::max<double>(i, from));
    amplitudes[band] = static_cast<float>(std::sqrt(sum / kHannBandwidth));
  }
  return amplitudes;
}

}  // namespace sori

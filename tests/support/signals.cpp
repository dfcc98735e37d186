#include "support/signals.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <random>

namespace sori::test {
namespace {

double radians_per_frame(double hz, int rate) { return 2 * std::numbers::pi * hz / rate; }

// Unlike std::max, this does not let a NaN slip by.
double worse(double worst, double value) {
  return std::isnan(value) ? std::numeric_limits<double>::infinity() : std::max(worst, std::abs(value));
}

}  // namespace

Samples sine(double hz, double seconds, int rate, double amplitude) {
  Samples out = constant(0, seconds, rate);
  for (std::size_t i = 0; i < out.size(); ++i) {
    out[i] = static_cast<float>(amplitude * std::sin(radians_per_frame(hz, rate) * static_cast<double>(i)));
  }
  return out;
}

Samples constant(float value, double seconds, int rate) {
  Samples out(std::llround(seconds * rate), value);
  return out;
}

Samples noise(std::size_t count, std::uint32_t seed, float amplitude) {
  std::mt19937 random(seed);
  std::uniform_real_distribution<float> value(-amplitude, amplitude);
  Samples out(count);
  for (float& sample : out) sample = value(random);
  return out;
}

Samples channel(std::span<const float> interleaved, int index, int channels) {
  Samples out(interleaved.size() / channels);
  for (std::size_t i = 0; i < out.size(); ++i) out[i] = interleaved[i * channels + index];
  return out;
}

Samples interleave(const std::vector<Samples>& channels) {
  Samples out(channels.size() * channels.front().size());
  for (std::size_t i = 0; i < out.size(); ++i) out[i] = channels[i % channels.size()][i / channels.size()];
  return out;
}

double peak(std::span<const float> samples) {
  double most = 0;
  for (const float sample : samples) most = worse(most, sample);
  return most;
}

double rms(std::span<const float> samples) {
  double sum = 0;
  for (const double sample : samples) sum += sample * sample;
  return std::sqrt(sum / static_cast<double>(samples.size()));
}

double decibels(double ratio) { return 20 * std::log10(ratio); }

double max_difference(std::span<const float> a, std::span<const float> b) {
  if (a.size() != b.size()) return std::numeric_limits<double>::infinity();
  double most = 0;
  for (std::size_t i = 0; i < a.size(); ++i) most = worse(most, static_cast<double>(a[i]) - b[i]);
  return most;
}

SineFit fit_sine(std::span<const float> samples, double hz, int rate) {
  const double w = radians_per_frame(hz, rate);
  double ss = 0, cc = 0, sc = 0, xs = 0, xc = 0;
  for (std::size_t i = 0; i < samples.size(); ++i) {
    const double s = std::sin(w * static_cast<double>(i));
    const double c = std::cos(w * static_cast<double>(i));
    ss += s * s;
    cc += c * c;
    sc += s * c;
    xs += samples[i] * s;
    xc += samples[i] * c;
  }
  const double a = (xs * cc - xc * sc) / (ss * cc - sc * sc);
  const double b = (xc * ss - xs * sc) / (ss * cc - sc * sc);
  const double amplitude = std::hypot(a, b);
  const double phase = std::atan2(b, a);
  double rest = 0;
  for (std::size_t i = 0; i < samples.size(); ++i) {
    rest += std::pow(samples[i] - amplitude * std::sin(w * static_cast<double>(i) + phase), 2);
  }
  return {amplitude, phase, decibels(amplitude / std::sqrt(2 * rest / static_cast<double>(samples.size())))};
}

double sharpest_bend(std::span<const float> samples) {
  double most = 0;
  for (std::size_t i = 2; i < samples.size(); ++i) {
    most = worse(most, samples[i] - 2.0 * samples[i - 1] + samples[i - 2]);
  }
  return most;
}

}  // namespace sori::test

#include "spectrogram.hpp"

#include <kiss_fftr.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>
#include <numbers>

namespace sori::cli {
namespace {

int window_frames(int rate, Seconds expected) {
  const double seconds = std::clamp(expected.count() / 100, 0.045, 0.1);
  return static_cast<int>(std::bit_floor(static_cast<unsigned>(seconds * rate)));
}

}  // namespace

Spectrogram::Spectrogram(int rate, int channels, int bands, Seconds expected)
    : rate_(rate),
      channels_(channels),
      size_(window_frames(rate, expected)),
      hop_(std::clamp(static_cast<int>(std::min(expected.count(), 1000.0) * rate / 2000), size_ / 16, size_ / 2)),
      fft_(kiss_fftr_alloc(size_, 0, nullptr, nullptr), &std::free),
      window_(size_),
      edges_(bands + 1),
      // Half a window of silence centres the first one on frame 0.
      waiting_(static_cast<std::size_t>(size_ / 2) * channels),
      columns_({std::vector<float>(bands)}) {
  // Blackman's window leaks little enough to show a click beside a loud tone. Its mean is 0.42.
  for (int i = 0; i < size_; ++i) {
    const double angle = 2 * std::numbers::pi * i / size_;
    window_[i] = static_cast<float>((0.42 - 0.5 * std::cos(angle) + 0.08 * std::cos(2 * angle)) * 2 / (0.42 * size_));
  }
  for (int band = 0; band <= bands; ++band) {
    edges_[band] = kLowestHz * std::pow(rate / 2.0 / kLowestHz, static_cast<double>(band) / bands) * size_ / rate;
  }
}

void Spectrogram::add(std::span<const float> samples) {
  waiting_.insert(waiting_.end(), samples.begin(), samples.end());
  const std::size_t whole = static_cast<std::size_t>(size_) * channels_;
  std::size_t used = 0;
  for (; used + whole <= waiting_.size(); used += static_cast<std::size_t>(hop_) * channels_) {
    analyse(std::span(waiting_).subspan(used, whole));
  }
  waiting_.erase(waiting_.begin(), waiting_.begin() + static_cast<std::ptrdiff_t>(used));
}

void Spectrogram::finish() { add(std::vector<float>(static_cast<std::size_t>(size_ / 2) * channels_)); }

void Spectrogram::analyse(std::span<const float> frames) {
  const int last_bin = size_ / 2;
  std::vector<float> windowed(size_);
  std::vector<kiss_fft_cpx> bins(last_bin + 1);
  std::vector<float> power(last_bin + 2);
  for (int channel = 0; channel < channels_; ++channel) {
    for (int i = 0; i < size_; ++i) windowed[i] = frames[i * channels_ + channel] * window_[i];
    kiss_fftr(fft_.get(), windowed.data(), bins.data());
    for (int i = 0; i <= last_bin; ++i) power[i] += bins[i].r * bins[i].r + bins[i].i * bins[i].i;
  }

  // A band takes its strongest bin, so that a tone keeps its level. One narrower than a bin lies between two.
  Spectrum& column = columns_.next();
  ++column.count;
  for (std::size_t band = 0; band < column.power.size(); ++band) {
    const double centre = (edges_[band] + edges_[band + 1]) / 2;
    const auto below = static_cast<int>(centre);
    float strongest = std::lerp(power[below], power[below + 1], static_cast<float>(centre - below));
    for (auto i = static_cast<int>(std::ceil(edges_[band])); i < edges_[band + 1]; ++i) {
      strongest = std::max(strongest, power[i]);
    }
    column.power[band] += strongest;
  }
}

std::vector<float> Spectrogram::decibels(Frame first, Frame last) const {
  Spectrum sum = columns_.between((first + hop_ / 2) / hop_, (last + hop_ / 2) / hop_);
  const auto count = static_cast<float>(std::max(sum.count, 1) * channels_);
  for (float& power : sum.power) power = gain_to_db(std::sqrt(power / count));
  return sum.power;
}

double Spectrogram::height_of(double hz) const { return std::log(hz / kLowestHz) / std::log(rate_ / 2.0 / kLowestHz); }

void Spectrogram::Spectrum::merge(const Spectrum& other) {
  std::ranges::transform(power, other.power, power.begin(), std::plus());
  count += other.count;
}

}  // namespace sori::cli

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <utility>

#include "meters/meter_probe.hpp"

namespace sori {
namespace {

constexpr double kRmsSeconds = 0.3;
// Rounded down to a power of two of frames. Any longer and bars lag the beat; any shorter and the bass is a blur.
constexpr double kBandSeconds = 0.1;
constexpr int kFewestBins = 8;

}  // namespace

MeterProbe::MeterProbe(const ProbeSetup& setup)
    : Probe(setup, Reach::kHeard, Seconds(1.5)),
      rate_(setup.rate),
      rms_frames_(std::lround(kRmsSeconds * setup.rate)),
      kept_frames_(std::max<std::size_t>(rms_frames_, kMaxMeterFrames)) {
  start_over(setup.channels);
}

void MeterProbe::start_over(int channels) {
  channels_ = channels;
  recent_.reserve(2 * kept_frames_ * channels);
  recent_.assign(kept_frames_ * channels, 0);
  peaks_ = {};
}

void MeterProbe::hear(const BlockRing::Piece& piece) {
  if (piece.channels != channels_) start_over(piece.channels);
  if (recent_.size() + piece.samples.size() > 2 * kept_frames_ * channels_) {
    recent_.erase(recent_.begin(), recent_.end() - std::ssize(last(kept_frames_)));
  }
  recent_.insert(recent_.end(), piece.samples.begin(), piece.samples.end());
  if (std::exchange(peaks_were_read_, false)) peaks_ = {};
  for (int c = 0; c < channels_; ++c) {
    float peak = peaks_[c];
    for (std::size_t i = c; i < piece.samples.size(); i += channels_) peak = std::max(peak, std::abs(piece.samples[i]));
    peaks_[c] = peak;
  }
}

Levels MeterProbe::levels() {
  const auto lock = catch_up();
  peaks_were_read_ = true;
  Levels levels{.peak = std::ranges::max(peaks_), .channels = channels_, .channel_peak = peaks_};
  const std::span<const float> samples = last(rms_frames_);
  double total = 0;
  for (int c = 0; c < channels_; ++c) {
    double sum = 0;
    for (std::size_t i = c; i < samples.size(); i += channels_) sum += static_cast<double>(samples[i]) * samples[i];
    levels.channel_rms[c] = static_cast<float>(std::sqrt(sum / static_cast<double>(rms_frames_)));
    total += sum;
  }
  levels.rms = static_cast<float>(std::sqrt(total / static_cast<double>(samples.size())));
  return levels;
}

std::vector<float> MeterProbe::spectrum(int bins) {
  const auto lock = catch_up();
  if (!for_bins_ || for_bins_->bins() != bins) for_bins_.emplace(bins);
  std::vector<float> values = for_bins_->of(recent_, channels_);
  for (float& value : values) value = std::sqrt(value);
  return values;
}

std::vector<float> MeterProbe::bands(int count, double low_hz, double high_hz) {
  const auto lock = catch_up();
  if (!for_bands_) for_bands_.emplace(std::bit_floor(static_cast<unsigned>(kBandSeconds * rate_)) / 2);
  const double bins_per_hz = 2.0 * for_bands_->bins() / rate_;
  return band_amplitudes(for_bands_->of(recent_, channels_), count, low_hz * bins_per_hz, high_hz * bins_per_hz);
}

std::vector<float> MeterProbe::waveform(int frames, int channel) {
  const auto lock = catch_up();
  std::vector<float> wave(frames);
  if (channel >= channels_) return wave;
  const int count = channel < 0 ? channels_ : 1;
  const auto samples = last(frames);
  for (int i = 0; i < frames; ++i) {
    const auto chosen = samples.subspan(i * channels_ + std::max(channel, 0), count);
    wave[i] = std::accumulate(chosen.begin(), chosen.end(), 0.0F) / static_cast<float>(count);
  }
  return wave;
}

Levels Meter::levels() { return probe_ ? probe_->levels() : Levels{}; }

std::vector<float> Meter::spectrum(int bins) {
  bins = std::clamp(bins, kFewestBins, kMaxMeterFrames / 2);
  return probe_ ? probe_->spectrum(bins) : std::vector<float>(bins);
}

std::vector<float> Meter::bands(int count, float low_hz, float high_hz) {
  const bool is_range = low_hz > 0 && low_hz < high_hz && std::isfinite(high_hz);
  if (count < 1 || count > kMaxMeterFrames || !is_range) return {};
  return probe_ ? probe_->bands(count, low_hz, high_hz) : std::vector<float>(count);
}

std::vector<float> Meter::waveform(int frames, int channel) {
  frames = std::clamp(frames, 0, kMaxMeterFrames);
  return probe_ ? probe_->waveform(frames, channel) : std::vector<float>(frames);
}

}  // namespace sori

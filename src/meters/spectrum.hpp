#pragma once

#include <cstdlib>
#include <memory>
#include <span>
#include <vector>

struct kiss_fftr_state;

namespace sori {

/// Power spectra of one length, under a Hann window.
class PowerSpectrum {
 public:
  explicit PowerSpectrum(int bins);

  int bins() const { return static_cast<int>(window_.size() / 2); }
  /// Of the last 2 × bins() interleaved frames, averaged over the channels. A sine on a bin gives its amplitude
  /// squared.
  std::vector<float> of(std::span<const float> samples, int channels);

 private:
  std::unique_ptr<kiss_fftr_state, decltype(&std::free)> fft_;
  std::vector<float> window_;
};

/// The amplitude in `count` bands of equal ratio, between two frequencies that are given in bins.
std::vector<float> band_amplitudes(std::span<const float> power, int count, double low_bin, double high_bin);

}  // namespace sori

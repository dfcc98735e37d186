#pragma once

#include <cstdlib>
#include <memory>
#include <span>
#include <vector>

#include "columns.hpp"
#include "sori/units.hpp"

struct kiss_fftr_state;

namespace sori::cli {

/// The power of a mix over time, in bands of equal musical width, averaged over its channels.
class Spectrogram {
 public:
  static constexpr double kLowestHz = 30;

  /// `expected` chooses the window: a short sound is shown sharper in time, a long one sharper in pitch.
  Spectrogram(int rate, int channels, int bands, Seconds expected);

  void add(std::span<const float> samples);
  /// Call it once, after the last samples.
  void finish();

  /// Each band's level between two frames, from the lowest up. A full-scale sine reads 0 dB.
  std::vector<float> decibels(Frame first, Frame last) const;
  /// From 0 at the bottom of the lowest band to 1 at the top of the highest.
  double height_of(double hz) const;

 private:
  struct Spectrum {
    void merge(const Spectrum& other);

    std::vector<float> power;
    int count = 0;
  };

  void analyse(std::span<const float> frames);

  int rate_;
  int channels_;
  int size_;
  int hop_;
  std::unique_ptr<kiss_fftr_state, decltype(&std::free)> fft_;
  std::vector<float> window_;
  /// Where each band starts, in bins.
  std::vector<double> edges_;
  std::vector<float> waiting_;
  Columns<Spectrum> columns_;
};

}  // namespace sori::cli

#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>

#include "canvas.hpp"
#include "columns.hpp"
#include "sori/units.hpp"
#include "spectrogram.hpp"

namespace sori::cli {

/// Draws a mix as a waveform for each channel over a spectrogram. Its memory does not grow with the mix's length.
class Plot {
 public:
  /// `expected` is roughly how long the mix will be.
  Plot(int rate, int channels, Seconds expected);

  /// Appends interleaved frames.
  void add(std::span<const float> samples);

  /// The bytes of a PNG file. Call it once, after the last frames.
  std::string png(std::string_view title);

 private:
  struct Swing {
    float low = 1e30F;
    float high = -1e30F;
    double squares = 0;
  };

  struct Wave {
    void merge(const Wave& other);

    std::array<Swing, kMaxChannels> channels;
    Frame frames = 0;
  };

  Frame frame_at(int x) const;
  void draw_heading(Canvas& canvas, std::string_view title) const;
  void draw_wave(Canvas& canvas, int channel, int top, int height) const;
  void draw_spectrogram(Canvas& canvas, int top) const;
  void draw_time_axis(Canvas& canvas, int top) const;

  int rate_;
  int channels_;
  Columns<Wave> waves_;
  Spectrogram spectrogram_;
};

}  // namespace sori::cli

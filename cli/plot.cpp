#include "plot.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace sori::cli {
namespace {

using Align = Canvas::Align;

constexpr int kPlotLeft = 100;
constexpr int kPlotWidth = 1360;
constexpr int kPictureWidth = kPlotLeft + kPlotWidth + 140;
constexpr int kHeadingHeight = 64;
constexpr int kPanelGap = 22;
constexpr int kSpectrogramHeight = 460;
constexpr int kTimeAxisHeight = 70;
constexpr float kQuietestDb = -100;

constexpr Colour kPaper{18, 20, 28};
constexpr Colour kPanel{28, 31, 43};
constexpr Colour kRule{58, 63, 82};
constexpr Colour kLabel{160, 167, 188};
constexpr Colour kTitle{236, 239, 247};
constexpr Colour kPeaks{56, 132, 190};
constexpr Colour kBody{140, 208, 245};

// From silence to full scale. It gets steadily lighter, so it reads in grey and to colour-blind eyes too.
Colour heat(float decibels) {
  constexpr std::array<Colour, 6> kStops{
      {{4, 4, 14}, {40, 18, 92}, {126, 34, 122}, {214, 72, 84}, {250, 160, 52}, {255, 250, 200}}};
  const float place = std::clamp(1 - decibels / kQuietestDb, 0.0F, 0.9999F) * (kStops.size() - 1);
  const auto stop = static_cast<std::size_t>(place);
  const auto blend = [&](std::uint8_t Colour::*part) {
    return static_cast<std::uint8_t>(std::lerp(kStops[stop].*part, kStops[stop + 1].*part, place - std::floor(place)));
  };
  return {blend(&Colour::red), blend(&Colour::green), blend(&Colour::blue)};
}

// The smallest of 1, 2 or 5 times a power of ten that is at least `value`.
double round_step(double value) {
  const double decade = std::pow(10, std::floor(std::log10(value)));
  for (const double step : {1, 2, 5}) {
    if (step * decade >= value) return step * decade;
  }
  return 10 * decade;
}

void label_left(Canvas& canvas, int y, std::string_view text) {
  canvas.fill(kPlotLeft - 6, y, 6, 1, kLabel);
  canvas.write(kPlotLeft - 12, y, text, kLabel, Align::kRight);
}

}  // namespace

Plot::Plot(int rate, int channels, Seconds expected)
    : rate_(rate), channels_(channels), waves_({}), spectrogram_(rate, channels, kSpectrogramHeight, expected) {}

void Plot::Wave::merge(const Wave& other) {
  frames += other.frames;
  for (std::size_t i = 0; i < channels.size(); ++i) {
    channels[i] = {std::min(channels[i].low, other.channels[i].low), std::max(channels[i].high, other.channels[i].high),
                   channels[i].squares + other.channels[i].squares};
  }
}

void Plot::add(std::span<const float> samples) {
  spectrogram_.add(samples);
  for (std::size_t i = 0; i < samples.size(); i += channels_) {
    Wave& wave = waves_.next();
    ++wave.frames;
    for (int channel = 0; channel < channels_; ++channel) {
      const float sample = samples[i + channel];
      Swing& swing = wave.channels[channel];
      swing = {std::min(swing.low, sample), std::max(swing.high, sample), swing.squares + sample * sample};
    }
  }
}

std::string Plot::png(std::string_view title) {
  spectrogram_.finish();
  const int wave_height = channels_ <= 2 ? 160 : 90;
  const int spectrogram_top = kHeadingHeight + channels_ * (wave_height + kPanelGap);
  Canvas canvas(kPictureWidth, spectrogram_top + kSpectrogramHeight + kTimeAxisHeight, kPaper);
  draw_heading(canvas, title);
  for (int channel = 0; channel < channels_; ++channel) {
    draw_wave(canvas, channel, kHeadingHeight + channel * (wave_height + kPanelGap), wave_height);
  }
  draw_spectrogram(canvas, spectrogram_top);
  draw_time_axis(canvas, spectrogram_top + kSpectrogramHeight);
  return canvas.png();
}

Frame Plot::frame_at(int x) const { return waves_.steps() * x / kPlotWidth; }

void Plot::draw_heading(Canvas& canvas, std::string_view title) const {
  const Wave all = waves_.between(0, waves_.steps());
  float peak = 0;
  double squares = 0;
  for (const Swing& swing : all.channels) {
    peak = std::max({peak, swing.high, -swing.low});
    squares += swing.squares;
  }
  const auto rms =
      static_cast<float>(std::sqrt(squares / static_cast<double>(std::max<Frame>(all.frames, 1) * channels_)));
  const std::string levels =
      peak > 0 ? fmt::format("peak {:.1f} dB     RMS {:.1f} dB", gain_to_db(peak), gain_to_db(rms)) : "silent";
  // The font has only ASCII, and half a name is worse than none.
  const bool can_draw = std::ranges::all_of(title, [](char c) { return c >= ' ' && c <= '~'; });
  if (can_draw) canvas.write(kPlotLeft, kHeadingHeight / 2, title.substr(0, 56), kTitle);
  canvas.write(kPlotLeft + kPlotWidth, kHeadingHeight / 2,
               fmt::format("{:.3f} s     {} Hz     {}", static_cast<double>(all.frames) / rate_, rate_, levels), kLabel,
               Align::kRight);
}

void Plot::draw_wave(Canvas& canvas, int channel, int top, int height) const {
  const auto y_of = [&](double value) {
    return top + static_cast<int>(std::lround((1 - std::clamp(value, -1.0, 1.0)) / 2 * (height - 1)));
  };
  canvas.fill(kPlotLeft, top, kPlotWidth, height, kPanel);
  for (const double level : {-0.5, 0.0, 0.5}) canvas.fill(kPlotLeft, y_of(level), kPlotWidth, 1, kRule);
  for (const int level : {-1, 0, 1}) label_left(canvas, y_of(level), fmt::format("{}", level));
  const std::string name = channels_ == 1   ? "mono"
                           : channels_ == 2 ? (channel == 0 ? "left" : "right")
                                            : fmt::format("ch {}", channel + 1);
  canvas.write(kPlotLeft + kPlotWidth + 16, y_of(0), name, kLabel);

  for (int x = 0; x < kPlotWidth && waves_.steps() > 0; ++x) {
    const Wave wave = waves_.between(frame_at(x), frame_at(x + 1) + 1);
    const Swing& swing = wave.channels[channel];
    const auto bar = [&](double low, double high, Colour colour) {
      if (low <= high) canvas.fill(kPlotLeft + x, y_of(high), 1, y_of(low) - y_of(high) + 1, colour);
    };
    const double rms = std::sqrt(swing.squares / static_cast<double>(wave.frames));
    bar(swing.low, swing.high, kPeaks);
    bar(std::max<double>(-rms, swing.low), std::min<double>(rms, swing.high), kBody);
  }
}

void Plot::draw_spectrogram(Canvas& canvas, int top) const {
  const int bottom = top + kSpectrogramHeight - 1;
  for (int x = 0; x < kPlotWidth; ++x) {
    const std::vector<float> levels = spectrogram_.decibels(frame_at(x), frame_at(x + 1));
    for (int band = 0; band < kSpectrogramHeight; ++band)
      canvas.fill(kPlotLeft + x, bottom - band, 1, 1, heat(levels[band]));
  }
  for (const int hz : {50, 100, 200, 500, 1000, 2000, 5000, 10'000, 20'000, 50'000}) {
    if (hz > rate_ / 2) break;
    label_left(canvas, bottom - static_cast<int>(spectrogram_.height_of(hz) * (kSpectrogramHeight - 1)),
               hz < 1000 ? fmt::format("{} Hz", hz) : fmt::format("{} kHz", hz / 1000));
  }

  const int key_left = kPlotLeft + kPlotWidth + 16;
  for (int y = 0; y < kSpectrogramHeight; ++y) {
    canvas.fill(key_left, top + y, 14, 1, heat(kQuietestDb * static_cast<float>(y) / kSpectrogramHeight));
  }
  for (int step = 0; step <= 5; ++step) {
    canvas.write(key_left + 22, top + step * (kSpectrogramHeight - 1) / 5,
                 fmt::format("{} dB", static_cast<int>(kQuietestDb) * step / 5), kLabel);
  }
}

void Plot::draw_time_axis(Canvas& canvas, int top) const {
  if (waves_.steps() == 0) return;
  const double seconds = static_cast<double>(waves_.steps()) / rate_;
  const bool in_minutes = seconds > 600;
  const double length = in_minutes ? seconds / 60 : seconds;
  const double step = round_step(length / 14);
  for (int tick = 0; tick * step <= length * (1 + 1e-9); ++tick) {
    const int x = kPlotLeft + static_cast<int>(std::lround(tick * step / length * (kPlotWidth - 1)));
    canvas.fill(x, top, 1, 6, kLabel);
    canvas.write(x, top + 22, fmt::format("{:g}", tick * step), kLabel, Align::kCentre);
  }
  canvas.write(kPlotLeft + kPlotWidth / 2, top + 48, in_minutes ? "minutes" : "seconds", kLabel, Align::kCentre);
}

}  // namespace sori::cli

#include "synth/track.hpp"

#include <algorithm>
#include <cmath>
#include <complex>
#include <numbers>
#include <random>

#include "sori/encoder.hpp"

namespace sori::synth {
namespace {

constexpr double kPi = std::numbers::pi;

long frames_in(double seconds) { return std::lround(seconds * kRate); }

// The generator's numbers are the same everywhere, which a distribution's are not.
double white_noise(std::minstd_rand& random) {
  return 2.0 * static_cast<double>(random()) / std::minstd_rand::max() - 1;
}

// From 0 to 1 with no corner at either end.
double ease(double x) { return x >= 1 ? 1 : x * x * (3 - 2 * x); }

}  // namespace

Track::Track(double seconds, int channels) : channels_(channels), samples_(frames_in(seconds) * channels) {}

void Track::mix(long frame, double value, double pan) {
  float* const out = &samples_[frame * channels_ % samples_.size()];
  out[0] += static_cast<float>(value * std::sqrt(1 - pan));
  if (channels_ == 2) out[1] += static_cast<float>(value * std::sqrt(1 + pan));
}

void Track::add(const Instrument& instrument, const Note& note) {
  const long start = frames_in(note.at);
  const long count = frames_in(note.length + instrument.release);
  const double glide = std::exp2(note.rise / 12 / kRate);
  std::vector<double> sum(count);
  for (const Partial& partial : instrument.partials) {
    const double fall = std::exp(-1 / (partial.decay * kRate));
    double step = 2 * kPi * 440 * std::exp2((note.key - 69) / 12) * partial.ratio / kRate;
    // A point that turns and shrinks by the same amount in each frame needs no sine, unless the note glides.
    std::complex<double> point = note.level * partial.level;
    std::complex<double> turn = std::polar(fall, step);
    for (double& value : sum) {
      value += point.imag();
      point *= turn;
      if (note.rise != 0) turn = std::polar(fall, step *= glide);
    }
  }
  for (long i = 0; i < count; ++i) {
    const double envelope = ease(static_cast<double>(i) / kRate / instrument.attack) *
                            ease(static_cast<double>(count - i) / kRate / instrument.release);
    mix(start + i, envelope * sum[i], note.pan);
  }
}

void Track::add_breath(double at, double length, double level, double from_hz, double to_hz) {
  std::minstd_rand random(static_cast<unsigned>(frames_in(at)) + 1);
  const long count = frames_in(length);
  double low = 0;
  double band = 0;
  double smooth = 0;
  for (long i = 0; i < count; ++i) {
    const double progress = static_cast<double>(i) / static_cast<double>(count);
    const double tuning = 2 * std::sin(kPi * from_hz * std::pow(to_hz / from_hz, progress) / kRate);
    const double noise = white_noise(random);
    // A state-variable band-pass, and then a low-pass that takes the hiss off.
    low += tuning * band;
    band += tuning * (noise - low - 0.5 * band);
    smooth += std::min(tuning, 1.0) * (band - smooth);
    mix(frames_in(at) + i, level * smooth * std::pow(std::sin(kPi * progress), 2), 0);
  }
}

void Track::add_burst(const Burst& burst) {
  std::minstd_rand random(static_cast<unsigned>(frames_in(burst.at)) + 1);
  const double length = 7 * burst.decay;
  double low = 0;
  double band = 0;
  const auto wave = [&](double time) {
    // A state-variable band-pass in the trapezoidal form, which is stable up to half the rate.
    const double tuning = std::tan(kPi * burst.from_hz * std::pow(burst.to_hz / burst.from_hz, time / length) / kRate);
    const double noise = white_noise(random);
    const double out = (band + tuning * (noise - low)) / (1 + tuning * (tuning + 1));
    band = 2 * out - band;
    low += 2 * tuning * out;
    return burst.level * std::exp(-time / burst.decay) * out;
  };
  add_wave(burst.at, length, wave, burst.pan);
}

void Track::add_wave(double at, double length, const std::function<double(double)>& wave, double pan) {
  const long start = frames_in(at);
  const long count = frames_in(length);
  for (long i = 0; i < count; ++i) {
    const double time = static_cast<double>(i) / kRate;
    mix(start + i, ease(time / 0.001) * ease((length - time) / 0.005) * wave(time), pan);
  }
}

void Track::add(const Track& other, double at, float level) {
  std::size_t to = frames_in(at) * channels_;
  for (const float sample : other.samples_) samples_[to++ % samples_.size()] += level * sample;
}

Result<> Track::save(std::string_view path) const {
  const auto encoder = open_encoder(path, {.rate = kRate, .channels = channels_});
  if (!encoder) return fail(encoder.error());
  return (*encoder)->write(samples_).and_then([&] { return (*encoder)->finish(); });
}

void Track::echo(double delay, float level) {
  const std::vector<float> dry = samples_;
  float gain = 1;
  for (int repeat = 1; repeat <= 3; ++repeat) {
    gain *= level;
    const std::size_t shift = frames_in(delay * repeat) * channels_;
    const std::size_t swap = channels_ == 2 ? repeat % 2 : 0;
    for (std::size_t i = 0; i < dry.size(); ++i) samples_[((i + shift) ^ swap) % dry.size()] += gain * dry[i];
  }
}

void Track::scale_to_peak(float peak) {
  const auto [lowest, highest] = std::ranges::minmax(samples_);
  for (float& sample : samples_) sample *= peak / std::max(highest, -lowest);
}

}  // namespace sori::synth

#include "dsp/sinc_table.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace sori {
namespace {

// The modified Bessel function I0 of 2·sqrt(y). Not every standard library has std::cyl_bessel_i.
double bessel_i0(double y) {
  double sum = 1;
  double term = 1;
  for (int k = 1; term > 1e-10 * sum; ++k) {
    term *= y * (1.0 / (k * k));
    sum += term;
  }
  return sum;
}

// The filter for one fraction, scaled to pass a constant unchanged.
std::vector<double> design_row(int taps, double fraction, double cutoff, double beta) {
  std::vector<double> row(taps);
  const int half = taps / 2;
  for (int i = 0; i < taps; ++i) {
    const double t = i - (half - 1) - fraction;
    const double angle = 2 * std::numbers::pi * cutoff * t;
    const double window = bessel_i0(beta * beta / 4 * std::max(0.0, 1 - t * t / (half * half)));
    row[i] = window * (angle == 0 ? 1 : std::sin(angle) / angle);
  }
  const double sum = std::accumulate(row.begin(), row.end(), 0.0);
  for (double& tap : row) tap /= sum;
  return row;
}

}  // namespace

SincTable::SincTable(int taps, int phase_bits, double cutoff, double beta)
    : taps_(taps), phase_bits_(phase_bits), lines_((2 * taps / kTapMultiple) << phase_bits) {
  const int phases = 1 << phase_bits;
  const auto set = [&](int at, double value) {
    lines_[at / kTapMultiple].values[at % kTapMultiple] = static_cast<float>(value);
  };
  std::vector<double> row = design_row(taps, 0, cutoff, beta);
  for (int phase = 0; phase < phases; ++phase) {
    std::vector<double> next = design_row(taps, (phase + 1.0) / phases, cutoff, beta);
    for (int i = 0; i < taps; ++i) {
      set(2 * taps * phase + i, (row[i] + next[i]) / 2);
      set(2 * taps * phase + taps + i, (next[i] - row[i]) * 0x1p-32);
    }
    row = std::move(next);
  }
  shorten();
}

// Taps rounded to 16 bits would leave errors at -85 dB. So a row's taps are those of a point some rows back along its
// line, and the slopes, which are small and so have finer steps, are aimed from the rounded taps at the row's middle.
// That leaves about -104 dB.
void SincTable::shorten() {
  const int phases = 1 << phase_bits_;
  const auto tap = [&](int phase, int i) -> double { return rows()[2 * taps_ * phase + i]; };
  const auto slope = [&](int phase, int i) { return tap(phase, taps_ + i) * 0x1p32; };
  // The finest step at which each value, give or take `slack`, fits 16 bits and each row's sum of products fits 32.
  const auto step_for = [&](const auto& value, double slack) {
    double step = 0;
    for (int phase = 0; phase < phases; ++phase) {
      double sum = 0;
      for (int i = 0; i < taps_; ++i) {
        const double size = std::abs(value(phase, i)) + slack;
        step = std::max(step, size / 32'767);
        sum += size;
      }
      step = std::max(step, sum / (65'535 - taps_ / 2.0));
    }
    return step;
  };
  // The further back, the less the taps' rounding tilts the line, and the more the slopes' rounding counts.
  const double back = std::sqrt(step_for(tap, 0) / step_for(slope, 0) / std::sqrt(12.0));
  const auto start = [&](int phase, int i) { return tap(phase, i) - back * slope(phase, i); };
  const double tap_step = step_for(start, 0);
  const double slope_step = step_for(slope, tap_step / 2 / back);

  short_lines_.resize((taps_ / kTapMultiple) << phase_bits_);
  for (int phase = 0; phase < phases; ++phase) {
    for (int i = 0; i < taps_; ++i) {
      std::int16_t* const values = short_lines_[(taps_ * phase + i) / kTapMultiple].values + i % kTapMultiple;
      values[0] = static_cast<std::int16_t>(std::lrint(start(phase, i) / tap_step));
      values[kTapMultiple] =
          static_cast<std::int16_t>(std::lrint((tap(phase, i) - values[0] * tap_step) / back / slope_step));
    }
  }
  short_scales_ = {static_cast<float>(tap_step * 0x1p-15), static_cast<float>(slope_step * back * 0x1p-15),
                   static_cast<float>(slope_step * 0x1p-47)};
}

}  // namespace sori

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
}

}  // namespace sori

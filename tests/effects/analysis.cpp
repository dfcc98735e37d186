#include "effects/analysis.hpp"

#include <kiss_fftr.h>

#include <algorithm>
#include <cmath>
#include <complex>
#include <numbers>

namespace sori::test {

double response_db(const Samples& response, double hz, int rate) {
  const std::complex<double> turn = std::polar(1.0, 2 * std::numbers::pi * hz / rate);
  std::complex<double> sum = 0;
  for (const double sample : response) sum = sum * turn + sample;
  return decibels(std::abs(sum));
}

std::vector<double> power_spectrum(const Samples& samples) {
  kiss_fftr_cfg plan = kiss_fftr_alloc(static_cast<int>(samples.size()), 0, nullptr, nullptr);
  std::vector<kiss_fft_cpx> bins(samples.size() / 2 + 1);
  kiss_fftr(plan, samples.data(), bins.data());
  kiss_fftr_free(plan);
  std::vector<double> powers(bins.size());
  std::ranges::transform(bins, powers.begin(),
                         [](kiss_fft_cpx bin) { return std::norm(std::complex<double>(bin.r, bin.i)); });
  return powers;
}

double decay_time(const std::vector<Samples>& responses, double hz, int rate) {
  // Three complex resonators in a row, whose output is the band's envelope.
  const auto pole = std::polar(std::exp(-2 * std::numbers::pi * 0.22 * hz / rate), 2 * std::numbers::pi * hz / rate);
  std::vector<double> energy(responses[0].size());
  for (const Samples& response : responses) {
    std::complex<double> stages[3];
    for (std::size_t i = 0; i < response.size(); ++i) {
      std::complex<double> x = response[i];
      for (auto& stage : stages) x = stage = stage * pole + x;
      energy[i] += std::norm(x);
    }
  }
  for (std::size_t i = energy.size() - 1; i > 0; --i) energy[i - 1] += energy[i];
  const auto when = [&](double db) {
    return std::ranges::find_if(energy, [least = energy[0] * std::pow(10, db / 10)](double e) { return e < least; });
  };
  return 2.0 * static_cast<double>(when(-35) - when(-5)) / rate;
}

double correlation(const Samples& a, const Samples& b, int first_lag, int last_lag) {
  const int size = static_cast<int>(a.size());
  double most = 0;
  for (int lag = first_lag; lag <= last_lag; ++lag) {
    double sum = 0;
    for (int i = std::max(0, -lag); i < std::min(size, size - lag); ++i) sum += double{a[i]} * b[i + lag];
    most = std::max(most, std::abs(sum));
  }
  return most / (rms(a) * rms(b) * size);
}

double echo_density(const Samples& samples) {
  const auto beyond = std::ranges::count_if(samples, [level = rms(samples)](float x) { return std::abs(x) > level; });
  return static_cast<double>(beyond) / static_cast<double>(samples.size()) / std::erfc(1 / std::numbers::sqrt2);
}

Samples convolve_directly(const Samples& input, const Samples& response) {
  std::vector<double> sums(input.size());
  for (std::size_t i = 0; i < input.size(); ++i) {
    if (input[i] == 0) continue;
    const std::size_t count = std::min(response.size(), input.size() - i);
    for (std::size_t k = 0; k < count; ++k) sums[i + k] += double{input[i]} * response[k];
  }
  return {sums.begin(), sums.end()};
}

}  // namespace sori::test

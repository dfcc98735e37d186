#include "hrtf_listening.hpp"

#include <kiss_fft.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <map>
#include <numbers>

namespace sori::test {
namespace {

using Bins = std::vector<std::complex<float>>;

Bins fourier(const Bins& in, bool inverse) {
  static std::map<std::pair<std::size_t, bool>, std::shared_ptr<kiss_fft_state>> plans;
  auto& plan = plans[{in.size(), inverse}];
  if (!plan) plan.reset(kiss_fft_alloc(static_cast<int>(in.size()), inverse, nullptr, nullptr), &std::free);
  Bins out(in.size());
  kiss_fft(plan.get(), reinterpret_cast<const kiss_fft_cpx*>(in.data()), reinterpret_cast<kiss_fft_cpx*>(out.data()));
  return out;
}

int first_bin_of(int band) { return static_cast<int>(std::ceil(band_hz(band) * std::exp2(-1.0 / 6) / kEarBinHz)); }

}  // namespace

double band_hz(int band) { return 1000 * std::exp2((band - 7) / 3.0); }

FieldGains field_at(double azimuth, double elevation, float focus) {
  const double turn = azimuth * std::numbers::pi / 180;
  const double rise = elevation * std::numbers::pi / 180;
  return encode_direction(static_cast<float>(-std::sin(turn) * std::cos(rise)), static_cast<float>(std::sin(rise)),
                          static_cast<float>(-std::cos(turn) * std::cos(rise)), focus);
}

EarSignals hear_impulse(const HrtfFilters& filters, int rate, const FieldGains& gains) {
  std::array<Row, kFieldChannels> field{};
  for (int c = 0; c < kFieldChannels; ++c) field[c][0] = gains[c];
  BinauralDecoder decoder(rate);
  EarSignals ears;
  do {
    std::array<Row, 2> out{};
    decoder.decode(ears[0].empty() ? field.data() : nullptr, filters, out[0], out[1]);
    for (int ear = 0; ear < 2; ++ear) ears[ear].insert(ears[ear].end(), out[ear].begin(), out[ear].end());
  } while (decoder.is_ringing());
  return ears;
}

EarSpectra spectra_of(const EarSignals& ears, int rate) {
  EarSpectra spectra;
  for (int ear = 0; ear < 2; ++ear) {
    Bins padded(ears[ear].begin(), ears[ear].end());
    padded.resize(rate / kEarBinHz);
    spectra[ear] = fourier(padded, false);
    spectra[ear].resize(std::min(first_bin_of(kEarBands), rate / kEarBinHz / 2));
  }
  return spectra;
}

double band_level(const EarSpectra& spectra, int ear, int band) {
  const int first = first_bin_of(band);
  const int end = first_bin_of(band + 1);
  double power = 0;
  for (int bin = first; bin < end; ++bin) power += std::norm(spectra[ear].at(bin));
  return 10 * std::log10(power / (end - first));
}

double band_level(const EarSpectra& spectra, int band) {
  return 10 *
         std::log10(std::pow(10, band_level(spectra, 0, band) / 10) + std::pow(10, band_level(spectra, 1, band) / 10));
}

double right_ear_lag_ms(const EarSpectra& spectra) {
  constexpr int kLags = 4096;
  constexpr double kMsPerLag = 1000.0 / kEarBinHz / kLags;
  constexpr int kMostLags = static_cast<int>(1.2 / kMsPerLag);
  Bins cross(kLags);
  for (int bin = 1; bin < 1500 / kEarBinHz; ++bin) cross[bin] = spectra[1][bin] * std::conj(spectra[0][bin]);
  const Bins correlation = fourier(cross, true);
  const auto at = [&](int lag) { return correlation[(lag + kLags) % kLags].real(); };
  int best = 0;
  for (int lag = -kMostLags; lag <= kMostLags; ++lag) best = at(lag) > at(best) ? lag : best;
  // The top of the parabola through the three highest points.
  return kMsPerLag * (best + (at(best - 1) - at(best + 1)) / (2.0 * (at(best - 1) - 2 * at(best) + at(best + 1))));
}

}  // namespace sori::test

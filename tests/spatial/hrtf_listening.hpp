#pragma once

#include <array>
#include <complex>
#include <span>
#include <vector>

#include "spatial/hrtf.hpp"
#include "support/signals.hpp"

// What two ears hear, measured with none of the code that designs the filters.
namespace sori::test {

/// Left, then right.
using EarSignals = std::array<Samples, 2>;

/// Bins kEarBinHz apart, up to the top of the highest band or half the rate.
using EarSpectra = std::array<std::vector<std::complex<float>>, 2>;
inline constexpr int kEarBinHz = 20;

/// The third-octave bands from 200 Hz to 12.5 kHz.
inline constexpr int kEarBands = 19;
double band_hz(int band);

/// The field of a source at SOFA's angles, in degrees: azimuth runs from ahead towards the left.
FieldGains field_at(double azimuth, double elevation, float focus = 1);

/// The ears' responses to an impulse in the field, until the decoder stops ringing.
EarSignals hear_impulse(const HrtfFilters& filters, int rate, const FieldGains& gains);

EarSpectra spectra_of(const EarSignals& ears, int rate);

/// An ear's mean power in a band, in decibels.
double band_level(const EarSpectra& spectra, int ear, int band);
/// The same for the sum of both ears' powers.
double band_level(const EarSpectra& spectra, int band);

/// How much later the right ear hears than the left, by the peak of their cross-correlation below 1.5 kHz.
double right_ear_lag_ms(const EarSpectra& spectra);

}  // namespace sori::test

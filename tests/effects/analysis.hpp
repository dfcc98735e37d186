#pragma once

#include <vector>

#include "support/signals.hpp"

// Measurements of effects, by arithmetic that shares nothing with them.
namespace sori::test {

/// The gain of an impulse response at one frequency.
double response_db(const Samples& response, double hz, int rate = kRate);

/// The power in each bin of one transform of all the samples, an even number of them.
std::vector<double> power_spectrum(const Samples& samples);

/// RT60 in the third of an octave around `hz`, from the fall of the summed backward integrals from -5 to -35 dB.
double decay_time(const std::vector<Samples>& responses, double hz, int rate = kRate);

/// The largest magnitude of the normalised cross-correlation at any lag from `first_lag` to `last_lag`.
double correlation(const Samples& a, const Samples& b, int first_lag = 0, int last_lag = 0);

/// The share of samples beyond one standard deviation, relative to that of Gaussian noise. Sparse echoes are near 0.
double echo_density(const Samples& samples);

/// As many frames as `input` has.
Samples convolve_directly(const Samples& input, const Samples& response);

}  // namespace sori::test

// Magnitude least squares (Schörkhuber, Zaunschirm and Höldrich, 2018). Sixteen channels can follow the phase of a
// head's responses only in the bass. Higher up, where the ears go by level, only the magnitudes are fitted.
#include "spatial/sofa/design.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <complex>
#include <kissfft/kissfft.hh>
#include <numbers>

#include "spatial/sofa/sphere.hpp"

namespace sori {
namespace {

using Complex = std::complex<double>;
// A frequency response, from 0 Hz to half the rate.
using Response = std::vector<Complex>;
// One ear's responses: to each point of the sphere, or to each channel of the field.
using EarResponses = std::vector<Response>;
using BothEars = std::array<EarResponses, kEars>;

// The loudspeakers that sets are measured with give little but noise below this.
constexpr double kLowestMeasuredHz = 150;
constexpr double kHighestPhaseHz = 1500;
// When sound reaches the middle of the head. The nearer ear hears it earlier.
constexpr double kArrivalSeconds = 0.0005;
constexpr int kMagnitudeRounds = 2;
constexpr int kLoudnessRounds = 4;

// Goes between impulse responses and frequency responses whose bins are under 100 Hz apart.
class DesignTransform {
 public:
  explicit DesignTransform(double rate)
      : rate_(rate),
        size_(static_cast<int>(std::bit_ceil(static_cast<unsigned>(rate / 100)))),
        forward_(size_, false),
        inverse_(size_, true) {}

  int bins() const { return size_ / 2 + 1; }
  int first_bin_above(double hz) const { return static_cast<int>(hz * size_ / rate_) + 1; }
  Complex delay(int bin, double samples) const {
    return std::polar(1.0, -2 * std::numbers::pi * bin * samples / size_);
  }
  Complex arrival(int bin) const { return delay(bin, kArrivalSeconds * rate_); }

  Response response_of(const std::vector<float>& taps) const {
    // Wrapping longer taps around leaves their response at these bins as it is.
    Response wrapped(size_);
    for (std::size_t i = 0; i < taps.size(); ++i) wrapped[i % size_] += taps[i];
    Response response(size_);
    forward_.transform(wrapped.data(), response.data());
    return {response.begin(), response.begin() + bins()};
  }

  // The first kHrtfSeconds, with the last quarter faded out.
  std::vector<float> taps_of(Response response) const {
    for (int bin = bins(); bin < size_; ++bin) response.push_back(std::conj(response[size_ - bin]));
    Response whole(size_);
    inverse_.transform(response.data(), whole.data());
    std::vector<float> taps(static_cast<std::size_t>(kHrtfSeconds * rate_));
    for (std::size_t i = 0; i < taps.size(); ++i) {
      const double to_go = std::min(1.0, 4 - 4 * static_cast<double>(i) / static_cast<double>(taps.size()));
      taps[i] = static_cast<float>(whole[i].real() / size_ * (0.5 - 0.5 * std::cos(std::numbers::pi * to_go)));
    }
    return taps;
  }

 private:
  double rate_;
  int size_;
  kissfft<double> forward_;
  kissfft<double> inverse_;
};

BothEars measured_responses(const std::vector<SpherePoint>& points, const DesignTransform& transform) {
  BothEars ears;
  for (int ear = 0; ear < kEars; ++ear) {
    for (const SpherePoint& point : points) {
      Response& response = ears[ear].emplace_back(transform.response_of(point.hrir->ears[ear]));
      for (int bin = 0; bin < transform.bins(); ++bin) response[bin] *= transform.delay(bin, point.hrir->delays[ear]);
    }
  }
  return ears;
}

// Takes out what all directions share: the level at each frequency, and the phase, which holds the leading delay.
void equalise_diffuse_field(const std::vector<SpherePoint>& points, const DesignTransform& transform, BothEars& ears) {
  const auto measured = static_cast<double>(std::ranges::count(points, true, &SpherePoint::measured));
  for (int bin = 0; bin < transform.bins(); ++bin) {
    double power = 0;
    Complex sum;
    for (const EarResponses& ear : ears) {
      for (std::size_t p = 0; p < points.size(); ++p) {
        if (!points[p].measured) continue;
        power += std::norm(ear[p][bin]);
        sum += ear[p][bin];
      }
    }
    const Complex inverse = power > 0 ? std::polar(std::sqrt(measured / power), -std::arg(sum)) : 0;
    for (EarResponses& ear : ears) {
      for (Response& response : ear) response[bin] *= inverse;
    }
  }
}

// A head is no obstacle to long waves, so towards 0 Hz every response goes to that of a centred source.
void extend_bass(const DesignTransform& transform, Response& response) {
  const int lowest = transform.first_bin_above(kLowestMeasuredHz);
  const double centred = std::sqrt(0.5);
  for (int bin = 0; bin < lowest; ++bin) response[bin] = centred + (response[lowest] - centred) * (1.0 * bin / lowest);
}

using ChannelValues = std::array<Complex, kFieldChannels>;

// The channels' values that come closest to target(p) at each point p.
template <class Target>
ChannelValues least_squares(const std::vector<SpherePoint>& points, const Target& target) {
  ChannelValues fit{};
  for (std::size_t p = 0; p < points.size(); ++p) {
    const Complex wanted = target(p);
    for (int c = 0; c < kFieldChannels; ++c) fit[c] += points[p].shares[c] * wanted;
  }
  return fit;
}

// Each round keeps the phase that the last fit gave. Starting from the bin below keeps the filters short.
ChannelValues fit_magnitudes(const std::vector<SpherePoint>& points, const EarResponses& ear, int bin,
                             ChannelValues fit) {
  for (int round = 0; round < kMagnitudeRounds; ++round) {
    fit = least_squares(points, [&](std::size_t p) {
      Complex heard;
      for (int c = 0; c < kFieldChannels; ++c) heard += points[p].gains[c] * fit[c];
      const double power = std::norm(heard);
      return power > 0 ? heard * std::sqrt(std::norm(ear[p][bin]) / power) : ear[p][bin];
    });
  }
  return fit;
}

EarResponses fit_ear(const std::vector<SpherePoint>& points, const DesignTransform& transform,
                     const EarResponses& ear) {
  EarResponses channels(kFieldChannels, Response(transform.bins()));
  ChannelValues fit{};
  for (int bin = 0; bin < transform.bins(); ++bin) {
    fit = bin < transform.first_bin_above(kHighestPhaseHz)
              ? least_squares(points, [&](std::size_t p) { return ear[p][bin]; })
              : fit_magnitudes(points, ear, bin, fit);
    for (int c = 0; c < kFieldChannels; ++c) channels[c][bin] = fit[c] * transform.arrival(bin);
  }
  return channels;
}

// Gives the two ears a power of 1 at each frequency, on average over the sphere. The channels are orthonormal, so that
// average is the sum of their powers.
void match_panning(const DesignTransform& transform, BothEars& filters) {
  for (int bin = 0; bin < transform.bins(); ++bin) {
    double power = 0;
    for (const EarResponses& ear : filters) {
      for (const Response& channel : ear) power += std::norm(channel[bin]);
    }
    for (EarResponses& ear : filters) {
      for (Response& channel : ear) channel[bin] /= std::sqrt(std::max(power, 0.25));
    }
  }
}

bool hears_nothing(const std::vector<SpherePoint>& points, int ear) {
  return std::ranges::all_of(points, [&](const SpherePoint& point) {
    return std::ranges::all_of(point.hrir->ears[ear], [](float sample) { return sample == 0; });
  });
}

}  // namespace

Result<HrtfTaps> design_hrtf(const HrirSet& set) {
  const Result<std::vector<SpherePoint>> points = cover_sphere(set);
  if (!points) return fail(points.error());
  if (hears_nothing(*points, 0) || hears_nothing(*points, 1)) return fail("Data.IR is silent for an ear");

  const DesignTransform transform(set.rate);
  BothEars targets = measured_responses(*points, transform);
  equalise_diffuse_field(*points, transform, targets);
  BothEars filters;
  for (int ear = 0; ear < kEars; ++ear) {
    for (Response& response : targets[ear]) extend_bass(transform, response);
    filters[ear] = fit_ear(*points, transform, targets[ear]);
  }

  // Cutting the filters short moves their levels a little, and setting the levels lengthens them, less each time.
  HrtfTaps taps{.rate = set.rate};
  for (int round = 0; round < kLoudnessRounds; ++round) {
    match_panning(transform, filters);
    for (int ear = 0; ear < kEars; ++ear) {
      for (int c = 0; c < kFieldChannels; ++c) {
        taps.ears[ear][c] = transform.taps_of(filters[ear][c]);
        filters[ear][c] = transform.response_of(taps.ears[ear][c]);
      }
    }
  }
  return taps;
}

}  // namespace sori

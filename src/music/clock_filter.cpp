#include "music/clock_filter.hpp"

#include <algorithm>
#include <cmath>

namespace sori {
namespace {

constexpr double squared(double value) { return value * value; }

/// What is assumed of a new device: the jitter of its reports, and how far off its crystal is.
constexpr double kOpeningNoise = squared(2e-3);
constexpr double kOpeningDrift = squared(200e-6);
constexpr double kMostDrift = 0.01;
/// Even perfect reports are smoothed a little.
constexpr double kLeastNoise = squared(0.25e-3);
/// How far offset and drift wander in a second.
constexpr double kOffsetWander = squared(0.15e-3);
constexpr double kDriftWander = squared(10e-6);

/// In standard deviations: the most that one report counts for, and the recent error that means a step.
constexpr double kWildReport = 4;
constexpr double kStepError = 1.3;
constexpr double kRecentWeight = 1.0 / 8;
constexpr int kNoiseMemory = 48;

}  // namespace

void ClockFilter::restart(double audio, double heard) {
  drift_ = 0;
  drift_variance_ = kOpeningDrift;
  noise_variance_ = kOpeningNoise;
  reports_ = 0;
  step_to(audio, heard);
}

void ClockFilter::step_to(double audio, double heard) {
  audio_ = audio;
  heard_ = heard;
  heard_variance_ = noise_variance_;
  covariance_ = 0;
  last_error_ = 0;
  recent_error_ = 0;
}

double ClockFilter::update(double audio, double heard) {
  const double elapsed = audio - audio_;
  heard_ = heard_at(audio);
  audio_ = audio;
  heard_variance_ += elapsed * (2 * covariance_ + elapsed * drift_variance_ + kOffsetWander);
  covariance_ += elapsed * drift_variance_;
  drift_variance_ += elapsed * kDriftWander;

  const double noise = std::sqrt(noise_variance_);
  const double whole_error = heard - heard_;
  const double error = std::clamp(whole_error, -kWildReport * noise, kWildReport * noise);
  recent_error_ += (error - recent_error_) * kRecentWeight;
  if (std::abs(recent_error_) > kStepError * noise) {
    step_to(audio, heard);
    return whole_error;
  }

  // Noise is judged by the change from one report to the next, which a step or a drift hardly touches.
  reports_ = std::min(reports_ + 1, kNoiseMemory);
  const double change = std::min(squared(whole_error - last_error_) / 2, squared(kWildReport) * noise_variance_ / 2);
  noise_variance_ = std::max(kLeastNoise, noise_variance_ + (change - noise_variance_) / (reports_ + 2));
  last_error_ = whole_error;

  const double heard_gain = heard_variance_ / (heard_variance_ + noise_variance_);
  const double drift_gain = covariance_ / (heard_variance_ + noise_variance_);
  heard_ += heard_gain * error;
  drift_ = std::clamp(drift_ + drift_gain * error, -kMostDrift, kMostDrift);
  drift_variance_ -= drift_gain * covariance_;
  covariance_ *= 1 - heard_gain;
  heard_variance_ *= 1 - heard_gain;
  return 0;
}

}  // namespace sori

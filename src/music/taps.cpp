#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

#include "sori/calibration.hpp"

namespace sori {
namespace {

/// Outputs are late far more often than players are early, so most of a beat is searched on the late side.
constexpr double kEarliestTapBeats = -0.25;
/// A tap further than this from the others' middle is a stray.
constexpr double kStrayTapBeats = 0.15;
constexpr double kLeastTapAgreement = 0.6;

double median_of(std::vector<double> values) {
  const auto middle = values.begin() + static_cast<std::ptrdiff_t>(values.size() / 2);
  std::ranges::nth_element(values, middle);
  return *middle;
}

/// Where in the beat the taps gather. As a mean of angles, it does not mind taps on both sides of a beat's edge.
double usual_tap_phase(const std::vector<double>& beats) {
  constexpr double kTurn = 2 * std::numbers::pi;
  double x = 0;
  double y = 0;
  for (const double beat : beats) {
    x += std::cos(kTurn * beat);
    y += std::sin(kTurn * beat);
  }
  const double phase = std::atan2(y, x) / kTurn;
  return phase < kEarliestTapBeats ? phase + 1 : phase;
}

}  // namespace

Result<TapResult> measure_taps(std::span<const Seconds> taps, const TempoMap& tempo) {
  if (taps.size() < kMinTaps) return fail(fmt::format("{} taps are too few: it takes {}", taps.size(), kMinTaps));
  std::vector<double> beats;
  for (const Seconds tap : taps) {
    if (!(std::abs(tap.count()) <= kMaxBeat)) return fail(fmt::format("tap {} is not a song time", beats.size() + 1));
    beats.push_back(tempo.beat_at(tap));
  }

  const double phase = usual_tap_phase(beats);
  std::vector<double> lateness;
  lateness.reserve(taps.size());
  for (std::size_t i = 0; i < taps.size(); ++i) {
    lateness.push_back((taps[i] - tempo.time_of_beat(std::round(beats[i] - phase))).count());
  }
  const double middle = median_of(lateness);

  // Four median deviations are 2.7 standard ones. The floor keeps all taps of a very steady player.
  std::vector<double> deviations;
  deviations.reserve(lateness.size());
  for (const double late : lateness) deviations.push_back(std::abs(late - middle));
  const double reach =
      std::min(std::max(4 * median_of(deviations), 0.025), kStrayTapBeats * 60 / tempo.bpm_at(median_of(beats)));
  std::erase_if(lateness, [&](double late) { return std::abs(late - middle) > reach; });

  const auto count = static_cast<double>(lateness.size());
  if (count < kMinTaps || count < kLeastTapAgreement * static_cast<double>(taps.size())) {
    return fail(fmt::format("only {} of {} taps agree: tap once on each beat", lateness.size(), taps.size()));
  }
  double mean = 0;
  double variance = 0;
  for (const double late : lateness) mean += late / count;
  for (const double late : lateness) variance += (late - mean) * (late - mean) / (count - 1);
  return TapResult{Seconds(mean), Seconds(std::sqrt(variance)), static_cast<int>(lateness.size())};
}

}  // namespace sori

#include "dsp/sinc_ladder.hpp"

#include <algorithm>
#include <cmath>

namespace sori {
namespace {

// The frequencies in these comments are for a 48 kHz engine.

// Up to this step, whatever aliases folds to above 20 kHz, so the cutoff need not come down.
constexpr double kLastPlainStep = 1.16;
// Below this step, or from a source this slow, the images of the source's top octave would be heard.
constexpr double kFirstShortStep = 0.7;
constexpr int kSlowestShortRate = 40'000;

// Each rung passes 18 kHz at its lowest step, and stops 27 kHz (which would fold to 21 kHz) at its highest.
constexpr double kRungRatio = 1.07;
constexpr double kStopEdge = 27.0 / 48;
constexpr double kRungBeta = 7.5;
constexpr double kTapsPerStep = 22.5;
// With that beta, the response is 68 dB down this far above the cutoff, in units of 1 / taps.
constexpr double kHalfTransition = 2.3;

SincTable design_rung(double top_step) {
  const int multiple = SincTable::kTapMultiple;
  const int taps = multiple * static_cast<int>(std::ceil(kTapsPerStep * top_step / multiple));
  // A narrower filter is smoother, so fewer rows interpolate it as well.
  const int phase_bits = std::max(1, 6 - static_cast<int>(std::log2(top_step / 1.5)));
  return {taps, phase_bits, kStopEdge / top_step - kHalfTransition / taps, kRungBeta};
}

}  // namespace

const SincLadder& SincLadder::shared() {
  static const SincLadder ladder;
  return ladder;
}

SincLadder::SincLadder() : short_(16, 6, 0.47, 9), steep_(32, 7, 0.48, 9) {
  for (double top = kLastPlainStep; top < kMaxStep;) {
    top *= kRungRatio;
    top_steps_.push_back(top);
    rungs_.push_back(design_rung(top));
  }
}

const SincTable& SincLadder::choose(double step, int source_rate) const {
  if (step <= kLastPlainStep) return step >= kFirstShortStep && source_rate >= kSlowestShortRate ? short_ : steep_;
  return rungs_[std::lower_bound(top_steps_.begin(), top_steps_.end() - 1, step) - top_steps_.begin()];
}

}  // namespace sori

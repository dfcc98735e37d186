#include "mixer/slots/tone_filter.hpp"

#include <algorithm>
#include <cmath>

namespace sori {
namespace {

constexpr float kLowestHz = 5;
constexpr float kHighestShareOfRate = 0.47F;

}  // namespace

float ToneFilter::octave_of(float hz, int rate) {
  return std::log2(std::clamp(hz, kLowestHz, kHighestShareOfRate * static_cast<float>(rate)));
}

ToneFilter::ToneFilter(Kind kind, int rate)
    : kind_(kind),
      rate_(static_cast<float>(rate)),
      off_(octave_of(kind == Kind::kLowPass ? HUGE_VALF : 0, rate)),
      octave_(off_) {}

void ToneFilter::reset(float octave) {
  octave_ = octave;
  if (octave == off_) return;
  tuning_ = tuning_at(octave);
  states_ = {};
}

// At the end of its range the filter hands over to its own input, so that it can be switched in and out unheard.
FilterTuning ToneFilter::tuning_at(float octave) const {
  const float frequency = std::exp2(octave) / rate_;
  const FilterTuning tuning =
      kind_ == Kind::kLowPass ? FilterTuning::low_pass(frequency) : FilterTuning::high_pass(frequency);
  return octave == off_ ? tuning.bypassed() : tuning;
}

void ToneFilter::retune(float octave, const float* first, int channels) {
  if (octave_ == off_) {
    tuning_ = tuning_at(off_);
    // A low-pass that is switched in has been following the signal all along, as it were.
    for (int c = 0; c < channels; ++c) states_[c] = {0, kind_ == Kind::kLowPass ? first[c * kBlockFrames] : 0};
  }
  former_ = tuning_;
  tuning_ = tuning_at(octave);
  octave_ = octave;
}

}  // namespace sori

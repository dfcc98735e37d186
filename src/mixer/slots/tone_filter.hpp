#pragma once

#include <array>

#include "base/ramp.hpp"
#include "dsp/voice_filter.hpp"

namespace sori {

/// The low-pass or the high-pass of a voice that is mixed. It costs nothing while it is wide open.
class ToneFilter {
 public:
  enum class Kind { kLowPass, kHighPass };

  /// A frequency as ramps hold it: in octaves, and no further out than where the filter is off.
  static float octave_of(float hz, int rate);

  ToneFilter(Kind kind, int rate);

  /// Starts at this frequency, with nothing in the filter.
  void reset(float octave);
  /// The frequency at which it is off.
  float off() const { return off_; }

  /// Whether it must run on the way to this frequency.
  bool is_needed(float octave) const { return octave != off_ || octave_ != off_; }
  bool is_at(float octave) const { return octave == octave_; }
  /// Makes the next jobs move to this frequency. `first` is where they start in the first of `channels` rows.
  void retune(float octave, const float* first, int channels);

  FilterJob job(int channel, float* samples, bool retuned) {
    return {samples, &states_[channel], retuned ? &former_ : &tuning_, &tuning_};
  }

 private:
  FilterTuning tuning_at(float octave) const;

  Kind kind_;
  float rate_;
  float off_;
  float octave_;
  FilterTuning tuning_;
  std::array<FilterState, kMaxChannels> states_;
  FilterTuning former_;
};

}  // namespace sori

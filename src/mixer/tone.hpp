#pragma once

#include <array>

#include "base/ramp.hpp"
#include "dsp/voice_filter.hpp"

namespace sori {

/// The low-pass or the high-pass of a voice that is mixed. It costs nothing while it is wide open.
class Tone {
 public:
  enum class Kind { kLowPass, kHighPass };

  /// A frequency as ramps hold it: in octaves, and no further out than where the filter is off.
  static float octave_of(float hz, int rate);

  Tone(Kind kind, int rate);

  /// Starts at this frequency, with nothing in the filter.
  void reset(float octave);
  /// The frequency at which it is off.
  float off() const { return off_; }

  /// Whether it must run on the way to this frequency.
  bool is_needed(float octave) const { return octave != off_ || octave_ != off_; }
  /// Whether it is a low-pass about to be switched in, whose states should start from the signal and not from silence.
  bool needs_priming() const { return kind_ == Kind::kLowPass && octave_ == off_; }
  /// Moves on to this frequency, and gives the job that goes there, for the caller to add samples and a state to.
  FilterJob retune(float octave);

  FilterState& state(int channel) { return states_[channel]; }

 private:
  FilterTuning tuning_at(float octave) const;

  Kind kind_;
  float rate_;
  float off_;
  float octave_;
  FilterTuning tuning_;
  std::array<FilterState, kMaxChannels> states_;
};

}  // namespace sori

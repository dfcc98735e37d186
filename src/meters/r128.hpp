#pragma once

#include <ebur128.h>

#include <cstdint>
#include <memory>
#include <span>

#include "sori/loudness.hpp"

namespace sori {

/// libebur128's meter, for WAV speaker layouts.
class R128 {
 public:
  /// A bounded meter keeps its past as a histogram in steps of 0.1 LU, so that its memory and the time to read it do
  /// not grow. `speakers` is a WAV channel mask, or 0 for the usual one.
  enum class Past { kExact, kBounded };
  R128(int rate, int channels, std::uint32_t speakers, Past past);

  int channels() const { return static_cast<int>(state_->channels); }
  /// Goes on in the usual layout of another channel count.
  void set_channels(int channels);

  void add(std::span<const float> samples);
  Loudness read() const;

 private:
  struct Destroy {
    void operator()(ebur128_state* state) const { ebur128_destroy(&state); }
  };

  void weigh(std::uint32_t speakers);
  double true_peak() const;

  std::unique_ptr<ebur128_state, Destroy> state_;
  Frame frames_ = 0;
  /// From before the channels last changed.
  double earlier_peak_ = 0;
};

}  // namespace sori

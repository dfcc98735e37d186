#pragma once

#include <gmock/gmock.h>

#include <chrono>
#include <mutex>
#include <string>
#include <vector>

#include "sori/engine.hpp"
#include "support/signals.hpp"

namespace sori::test {

using namespace std::chrono_literals;

/// The gain of a centred mono voice on each side.
inline constexpr float kCentre = 0.70710678F;

/// An engine to listen to, offline unless the config says manual.
class Rig {
  // Before the engine, whose threads write to them.
  mutable std::mutex log_mutex_;
  std::vector<std::string> log_;

 public:
  explicit Rig(Config config = {});

  Sound load(const Samples& samples, PcmFormat format = {}, const LoadOptions& options = {});
  Voice play(const Samples& mono, const PlayOptions& options = {}) { return engine.play(load(mono), options); }

  /// Renders on, and returns the interleaved output.
  Samples run_frames(Frame frames);
  Samples run(Seconds time) { return run_frames(engine.to_frames(time)); }
  /// The same, returning the first channel only.
  Samples left(Seconds time) { return channel(run(time), 0, engine.channels()); }

  std::vector<Notification> notifications();
  std::vector<std::string> log() const;

  Engine engine;
};

/// For one channel of tones up to 500 Hz, or of constants, at levels up to 1.
MATCHER(HasNoClick, "has no click") {
  *result_listener << "whose sharpest bend is " << sharpest_bend(arg);
  return sharpest_bend(arg) < 0.012;
}

MATCHER(IsSilent, "is silent") {
  *result_listener << "whose peak is " << peak(arg);
  return peak(arg) == 0;
}

MATCHER(EndsInSilence, "ends in silence") { return arg.size() >= 64 && peak(std::span(arg).last(64)) == 0; }

MATCHER_P2(Follows, expected, tolerance, "follows the expected signal") {
  *result_listener << "which differs by " << max_difference(arg, expected);
  return max_difference(arg, expected) <= tolerance;
}

}  // namespace sori::test

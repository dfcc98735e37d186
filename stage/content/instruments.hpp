#pragma once

#include <cmath>
#include <numbers>

#include "synth/track.hpp"

// What more than one scene's music is played on.
namespace sori::stage {

/// Like a sawtooth under a closing filter: the higher a partial, the sooner it dies.
inline synth::Instrument saw(int partials, double decay, double attack = 0.004, double release = 0.05) {
  synth::Instrument instrument{{}, attack, release};
  for (int i = 1; i <= partials; ++i) instrument.partials.push_back({1.0 * i, 1.0 / i, decay / std::sqrt(i)});
  return instrument;
}

/// A bass drum in stereo: a sine that falls quickly to 48 Hz, and a click.
inline synth::Track kick() {
  synth::Track track(0.3, 2);
  track.add_wave(0, 0.3, [](double time) {
    const double turns = 48 * time + 3.2 * (1 - std::exp(-time / 0.025));
    return std::exp(-time / 0.075) * std::sin(2 * std::numbers::pi * turns);
  });
  track.add_burst({.decay = 0.004, .level = 0.4, .from_hz = 3000, .to_hz = 2000});
  return track;
}

}  // namespace sori::stage

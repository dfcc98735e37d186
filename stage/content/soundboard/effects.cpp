// The pitched effects keep to C, D, E, G and A, which sit well on every chord of the music. Each lasts long enough for
// a held key to run into the bank's limit of five.

#include "stage/content/soundboard/tracks.hpp"

namespace sori::stage {
namespace {

using synth::Instrument;
using synth::Track;

// The odd harmonics of a square wave, softened.
Instrument chip(double decay) { return {{{1, 1, decay}, {3, 0.25, decay * 0.7}, {5, 0.1, decay / 2}}, 0.002, 0.1}; }

Track coin() {
  Track track(0.7, 1);
  track.add(chip(0.05), {.key = 79, .length = 0.01});
  track.add(chip(0.13), {.at = 0.07, .key = 84, .length = 0.5});
  return track;
}

Track jump() {
  Track track(0.6, 1);
  track.add(chip(0.13), {.key = 57, .length = 0.48, .rise = 60});
  return track;
}

Track laser() {
  Track track(0.6, 1);
  const Instrument beam{{{1, 1, 0.11}, {1.01, 0.6, 0.11}, {2, 0.4, 0.06}, {3, 0.2, 0.04}}, 0.002, 0.1};
  track.add(beam, {.key = 96, .length = 0.48, .rise = -130});
  return track;
}

Track drum() {
  Track track(0.7, 1);
  track.add({{{1, 1, 0.14}, {1.59, 0.4, 0.07}, {2.14, 0.25, 0.05}}, 0.002, 0.15},
            {.key = 48, .length = 0.5, .rise = -14});
  track.add_burst({.decay = 0.012, .level = 0.9, .from_hz = 2500, .to_hz = 900});
  return track;
}

Track blast() {
  Track track(1.8, 1);
  track.add_burst({.decay = 0.25, .level = 5, .from_hz = 420, .to_hz = 45});
  track.add_burst({.decay = 0.06, .level = 1, .from_hz = 3000, .to_hz = 500});
  track.add({{{1, 1, 0.25}}, 0.003, 0.3}, {.key = 40, .length = 0.9, .level = 0.7, .rise = -20});
  return track;
}

Track whoosh() {
  Track track(0.7, 1);
  track.add_breath(0, 0.4, 1, 500, 3200);
  track.add_breath(0.12, 0.56, 1, 2200, 300);
  return track;
}

Track bell() {
  Track track(2.4, 1);
  const Instrument bronze{
      {{1, 1, 0.7}, {1.003, 0.4, 0.7}, {2, 0.4, 0.45}, {2.76, 0.3, 0.3}, {5.4, 0.15, 0.1}}, 0.002, 0.7};
  track.add(bronze, {.key = 76, .length = 1.65});
  return track;
}

Track power_up() {
  Track track(1.1, 1);
  double at = 0;
  for (const double key : {60, 64, 67, 72, 76, 79, 84}) {
    track.add(chip(key == 84 ? 0.18 : 0.07), {.at = at, .key = key, .length = 0.6});
    at += 0.06;
  }
  return track;
}

Track game_over() {
  Track track(1.6, 1);
  double at = 0;
  for (const double key : {69, 67, 64}) {
    track.add(chip(0.15), {.at = at, .key = key, .length = 0.14});
    at += 0.2;
  }
  track.add(chip(0.35), {.at = at, .key = 57, .length = 0.85, .rise = -1});
  return track;
}

}  // namespace

void generate(const ContentFolder& folder) {
  folder.save("coin.wav", coin());
  folder.save("jump.wav", jump());
  folder.save("laser.wav", laser());
  folder.save("drum.wav", drum(), 0.9F);
  folder.save("blast.wav", blast(), 0.9F);
  folder.save("whoosh.wav", whoosh());
  folder.save("bell.wav", bell());
  folder.save("power.wav", power_up(), 0.6F);
  folder.save("lose.wav", game_over(), 0.5F);
  generate_tracks(folder);
}

}  // namespace sori::stage

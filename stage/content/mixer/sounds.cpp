// What the mixer's showcase needs beyond the soundboard's sounds.

#include <cmath>
#include <random>
#include <string>

#include "stage/content/generator.hpp"

namespace sori::stage {
namespace {

using synth::Track;

// From 0 to 1, and the same everywhere, which a distribution's numbers are not.
double draw(std::minstd_rand& random) { return static_cast<double>(random()) / std::minstd_rand::max(); }

Track gravel(std::minstd_rand& random) {
  Track track(0.4, 1);
  track.add_burst({.decay = 0.03, .level = 2, .from_hz = 300, .to_hz = 150});
  for (int stone = 0; stone < 30; ++stone) {
    const double at = 0.2 * draw(random) * draw(random);
    const double hz = 1500 + 4000 * draw(random);
    track.add_burst({.at = at, .decay = 0.006, .level = 0.6 - 2 * at, .from_hz = hz, .to_hz = hz});
  }
  return track;
}

Track wood(std::minstd_rand& random) {
  Track track(0.4, 1);
  const synth::Instrument plank{{{1, 1, 0.04}, {2.3, 0.6, 0.025}, {4.1, 0.3, 0.012}}, 0.001, 0.05};
  const double key = 48 + 4 * draw(random);
  track.add(plank, {.key = key, .length = 0.2});
  track.add(plank, {.at = 0.06 + 0.03 * draw(random), .key = key + 5, .length = 0.2, .level = 0.4});
  track.add_burst({.decay = 0.005, .level = 0.6, .from_hz = 2000, .to_hz = 1500});
  return track;
}

// A bubble rings at a pitch that rises as it nears the surface.
void add_bubble(Track& track, std::minstd_rand& random, double at, double level, double pan = 0) {
  track.add({{{1, 1, 0.012}}, 0.001, 0.02},
            {.at = at, .key = 76 + 24 * draw(random), .length = 0.04, .level = level, .pan = pan, .rise = 120});
}

Track puddle(std::minstd_rand& random) {
  Track track(0.5, 1);
  track.add_burst({.decay = 0.05, .level = 1.5, .from_hz = 900, .to_hz = 4500});
  for (int bubble = 0; bubble < 9; ++bubble) add_bubble(track, random, 0.02 + 0.25 * draw(random), 0.2);
  return track;
}

Track rain(std::minstd_rand& random) {
  constexpr double kLength = 4;
  Track track(kLength, 2);
  for (int drop = 0; drop < 2500; ++drop) {
    const double at = kLength * draw(random);
    const double pan = 2 * draw(random) - 1;
    const double hz = 1200 + 7000 * draw(random);
    track.add_burst({.at = at, .decay = 0.004, .level = 0.2 + draw(random), .from_hz = hz, .to_hz = hz, .pan = pan});
    if (drop % 60 == 0) add_bubble(track, random, at, 0.3, pan);
  }
  return track;
}

// Forty firings a second. A harder-driven motor rings higher and rasps more.
Track motor(std::minstd_rand& random, double drive) {
  Track track(1, 1);
  const synth::Instrument pipe{{{1, 1, 0.02}, {2.1, drive, 0.012}, {3.7, drive * drive, 0.008}}, 0.001, 0.02};
  for (int firing = 0; firing < 40; ++firing) {
    const double level = (firing % 4 == 0 ? 1 : 0.7) + 0.15 * draw(random);
    track.add(pipe, {.at = firing / 40.0, .key = 40 + 7 * drive, .length = 0.06, .level = level});
    track.add_burst({.at = firing / 40.0, .decay = 0.006, .level = 1.5 * drive, .from_hz = 900, .to_hz = 500});
  }
  return track;
}

// Babble between two pips: each syllable is a buzz whose harmonics are loudest near the two formants of a vowel.
Track radio(std::minstd_rand& random) {
  Track track(2.8, 1);
  for (const double at : {0.0, 2.6})
    track.add({{{1, 1, 1}}, 0.004, 0.02}, {.at = at, .key = 88, .length = 0.07, .level = 0.4});
  for (int syllable = 0; syllable < 12; ++syllable) {
    const double key = 52 + 4 * draw(random) - 0.3 * syllable;
    const double hz = 440 * std::exp2((key - 69) / 12);
    const double first = 350 + 450 * draw(random);
    const double second = 1000 + 1300 * draw(random);
    synth::Instrument throat{{}, 0.025, 0.05};
    for (int harmonic = 1; harmonic <= 16; ++harmonic) {
      const auto resonance = [&](double formant) { return 1 / (1 + std::pow((harmonic * hz - formant) / 110, 2)); };
      throat.partials.push_back({1.0 * harmonic, resonance(first) + 0.6 * resonance(second), 1});
    }
    const double at = 0.25 + 0.17 * syllable + (syllable >= 5 ? 0.2 : 0);
    track.add(throat, {.at = at, .key = key, .length = 0.07 + 0.06 * draw(random), .level = 0.4, .rise = -6});
  }
  return track;
}

}  // namespace

void generate(const ContentFolder& folder) {
  std::minstd_rand random(7);
  for (const std::string number : {"1", "2", "3"}) {
    folder.save("gravel" + number + ".wav", gravel(random));
    folder.save("wood" + number + ".wav", wood(random));
    folder.save("puddle" + number + ".wav", puddle(random));
  }
  folder.save("rain.wav", rain(random));
  folder.save("idle.wav", motor(random, 0.25));
  folder.save("roar.wav", motor(random, 0.9));
  folder.save("radio.wav", radio(random));
}

}  // namespace sori::stage

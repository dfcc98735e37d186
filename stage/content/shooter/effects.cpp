// Sound effects. Those with a pitch are in D minor pentatonic, so that a barrage plays along with the music.

#include <array>
#include <string>

#include "stage/content/shooter/parts.hpp"

namespace sori::stage {
namespace {

synth::Track single(const synth::Instrument& instrument, const synth::Note& note) {
  synth::Track track(note.length + instrument.release + 0.01, 1);
  track.add(instrument, note);
  return track;
}

synth::Track blast(double decay, double from_hz, double key) {
  synth::Track track(7 * decay + 0.05, 1);
  track.add_burst({.decay = decay, .level = 3, .from_hz = from_hz, .to_hz = from_hz / 30});
  track.add({{{1, 0.8, decay}}}, {.key = key, .length = 5 * decay, .rise = -5 / decay});
  return track;
}

}  // namespace

void make_effects(const ContentFolder& folder) {
  constexpr std::array<double, 4> kKeys{74, 77, 79, 81};
  for (std::size_t i = 0; i < kKeys.size(); ++i) {
    const std::string number = std::to_string(i + 1);
    folder.save("pellet" + number + ".wav", single({{{1, 1, 0.05}, {2, 0.25, 0.025}, {4, 0.1, 0.01}}, 0.002},
                                                   {.key = kKeys[i] - 12, .length = 0.15}));
    folder.save("chime" + number + ".wav",
                single({{{1, 1, 0.13}, {2, 0.2, 0.07}, {3, 0.12, 0.04}}, 0.003}, {.key = kKeys[i], .length = 0.4}));
  }
  folder.save("needle.wav",
              single({{{1, 1, 0.04}, {1.5, 0.4, 0.03}}, 0.002, 0.03}, {.key = 93, .length = 0.1, .rise = -140}));
  folder.save("thud.wav", single({{{1, 1, 0.07}, {2, 0.5, 0.04}}, 0.002}, {.key = 57, .length = 0.2, .rise = -70}));
  folder.save("shot.wav",
              single({{{1, 1, 0.025}, {3, 0.2, 0.012}}, 0.001, 0.02}, {.key = 84, .length = 0.06, .rise = -300}));
  folder.save("graze.wav",
              single({{{1, 1, 0.02}, {1.41, 0.6, 0.015}}, 0.001, 0.02}, {.key = 100, .length = 0.06, .rise = 80}));
  folder.save("fall.wav",
              single({{{1, 1, 0.4}, {1.06, 0.8, 0.4}, {3, 0.3, 0.2}}}, {.key = 81, .length = 0.9, .rise = -40}));

  synth::Track hit(0.1, 1);
  hit.add_burst({.decay = 0.012, .from_hz = 2400, .to_hz = 900});
  folder.save("hit.wav", hit);
  folder.save("blast.wav", blast(0.09, 2600, 50));
  folder.save("rumble.wav", blast(0.3, 900, 41));

  synth::Track sweep(1.3, 1);
  sweep.add_breath(0, 1.2, 3, 300, 5000);
  sweep.add({{{1, 0.3, 0.5}, {1.5, 0.2, 0.5}}, 0.05, 0.3}, {.key = 50, .length = 0.9, .rise = 24});
  folder.save("sweep.wav", sweep);
}

}  // namespace sori::stage

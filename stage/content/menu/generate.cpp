#include <array>

#include "stage/content/generator.hpp"

namespace sori::stage {
namespace {

using synth::Instrument;
using synth::Track;

// Four slow bars in C major, at 80 beats a minute.
Track music() {
  constexpr double kBar = 3;
  constexpr std::array<std::array<double, 5>, 4> kChords{
      {{36, 55, 62, 64, 71}, {45, 55, 60, 64, 71}, {41, 57, 60, 64, 67}, {43, 55, 60, 62, 69}}};
  const Instrument pad{{{1, 1, 5}, {1.003, 0.5, 5}, {2, 0.2, 3}, {3, 0.06, 2}}, 0.7, 1.1};
  const Instrument bell{{{1, 1, 0.7}, {2, 0.2, 0.3}, {3, 0.1, 0.2}, {5, 0.04, 0.12}, {8, 0.02, 0.08}}, 0.004, 0.6};
  Track track(kChords.size() * kBar, 2);
  double at = 0;
  for (const auto& chord : kChords) {
    double pan = 0;
    for (const double key : chord) {
      track.add(pad, {.at = at, .key = key, .length = kBar - 0.3, .level = key < 50 ? 0.4 : 0.17, .pan = pan});
      pan = pan > 0 ? -0.5 : 0.5;
    }
    for (const int eighth : {0, 2, 3, 5, 6}) {
      const double key = chord[1 + eighth * 3 % 4] + 12;
      track.add(bell, {.at = at + eighth * kBar / 8, .key = key, .length = 0.9, .level = 0.22, .pan = (key - 75) / 16});
    }
    at += kBar;
  }
  track.echo(kBar * 3 / 16, 0.3F);
  return track;
}

}  // namespace

void generate(const ContentFolder& folder) {
  folder.save("music.ogg", music());

  const Instrument chime{{{1, 1, 0.09}, {2, 0.25, 0.05}, {4, 0.06, 0.02}}, 0.003, 0.1};
  Track move(0.3, 1);
  move.add(chime, {.key = 84, .length = 0.18});
  folder.save("move.wav", move);

  Track choose(0.5, 1);
  choose.add(chime, {.key = 79, .length = 0.2, .level = 0.8});
  choose.add(chime, {.at = 0.07, .key = 91, .length = 0.3});
  folder.save("choose.wav", choose);
}

}  // namespace sori::stage

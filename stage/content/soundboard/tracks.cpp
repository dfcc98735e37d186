#include "stage/content/soundboard/tracks.hpp"

#include <array>
#include <initializer_list>

#include "stage/content/instruments.hpp"

namespace sori::stage {
namespace {

using synth::Instrument;
using synth::Track;

struct Chord {
  double bass;
  std::array<double, 3> keys;
};

constexpr Chord kC{36, {60, 64, 67}};
constexpr Chord kDm{38, {57, 62, 65}};
constexpr Chord kEm{40, {59, 64, 67}};
constexpr Chord kF{41, {57, 60, 65}};
constexpr Chord kG{43, {59, 62, 67}};
constexpr Chord kAm{33, {57, 60, 64}};

/// A key of 0 is a rest.
struct Step {
  double key;
  double beats;
};

void add_tune(Track& track, const Instrument& instrument, double beat, double level,
              std::initializer_list<Step> steps) {
  double at = 0;
  for (const auto& [key, beats] : steps) {
    if (key > 0) track.add(instrument, {.at = at, .key = key, .length = beats * beat, .level = level, .pan = 0.15});
    at += beats * beat;
  }
}

void add_chord(Track& track, const Instrument& instrument, const Chord& chord, synth::Note note) {
  note.pan = -0.5;
  for (const double key : chord.keys) {
    note.key = key;
    track.add(instrument, note);
    note.pan += 0.5;
  }
}

Instrument round_bass() { return {{{1, 1, 0.8}, {2, 0.5, 0.5}, {3, 0.2, 0.3}}, 0.01, 0.1}; }

Track meadow() {
  constexpr double kBeat = 60.0 / 96;
  const Instrument strings{{{1, 1, 8}, {1.003, 0.5, 8}, {2, 0.2, 5}}, 0.4, 0.5};
  const Instrument guitar{{{1, 1, 0.45}, {2, 0.45, 0.25}, {3, 0.2, 0.15}, {5, 0.06, 0.06}}, 0.003, 0.2};
  const Instrument flute{{{1, 1, 2.5}, {2, 0.18, 2}, {3, 0.07, 1}}, 0.05, 0.12};
  Track track(32 * kBeat, 2);
  double at = 0;
  for (const Chord& chord : {kC, kEm, kF, kC, kAm, kF, kG, kG}) {
    add_chord(track, strings, chord, {.at = at, .length = 3.7 * kBeat, .level = 0.1});
    for (const double beat : {0.0, 2.5})
      track.add(round_bass(), {.at = at + beat * kBeat, .key = chord.bass, .length = 1.4 * kBeat, .level = 0.45});
    for (const int note : {0, 1, 2, 1, 0, 2, 1, 2}) {
      track.add(guitar, {.at = at, .key = chord.keys[note], .length = 0.5, .level = 0.22, .pan = 0.4 * (note - 1)});
      track.add_burst(
          {.at = at, .decay = 0.018, .level = note == 1 ? 0.1 : 0.05, .from_hz = 7000, .to_hz = 8000, .pan = -0.4});
      at += kBeat / 2;
    }
  }
  // clang-format off
  add_tune(track, flute, kBeat, 0.3, {{76, 1.5}, {74, 0.5}, {72, 1}, {76, 1},  {79, 3}, {76, 1},
                                      {81, 1.5}, {79, 0.5}, {77, 1}, {72, 1},  {76, 3}, {0, 1},
                                      {72, 1}, {76, 1}, {81, 1.5}, {79, 0.5},  {77, 1}, {76, 1}, {72, 2},
                                      {74, 1.5}, {76, 0.5}, {79, 1}, {71, 1},  {74, 3}});
  // clang-format on
  track.echo(0.75 * kBeat, 0.15F);
  return track;
}

Track night_drive() {
  constexpr double kBeat = 0.5;
  const Instrument pluck = saw(6, 0.3, 0.003, 0.04);
  const Instrument glass{{{1, 1, 3}, {1.005, 0.7, 3}, {3, 0.15, 1.5}}, 0.15, 0.3};
  const Track drum = kick();
  Track track(32 * kBeat, 2);
  Track sparkle = track;
  double at = 0;
  for (const Chord& chord : {kAm, kAm, kF, kF, kC, kC, kG, kEm}) {
    add_chord(track, glass, chord, {.at = at, .length = 3.6 * kBeat, .level = 0.09});
    for (int step = 0; step < 16; ++step, at += kBeat / 4) {
      if (step % 4 == 0) track.add(drum, at, 0.9F);
      if (step % 8 == 4) track.add_burst({.at = at, .decay = 0.06, .level = 0.9, .from_hz = 2200, .to_hz = 1400});
      if (step % 4 == 2)
        track.add_burst({.at = at, .decay = 0.03, .level = 0.22, .from_hz = 9000, .to_hz = 9000, .pan = 0.3});
      if (step % 2 == 0)
        track.add(pluck, {.at = at, .key = chord.bass + (step % 4 == 2 ? 12 : 0), .length = 0.18, .level = 0.3});
      sparkle.add(pluck, {.at = at, .key = chord.keys[step % 3] + 12, .length = 0.07, .level = 0.1, .pan = -0.4});
    }
  }
  sparkle.echo(0.75 * kBeat, 0.4F);
  track.add(sparkle);
  return track;
}

Track waltz() {
  constexpr double kBeat = 0.4;
  const Instrument music_box{{{1, 1, 0.5}, {2, 0.15, 0.3}, {4.2, 0.2, 0.06}}, 0.002, 0.4};
  const Instrument reed{{{1, 1, 0.2}, {2, 0.3, 0.15}, {3, 0.3, 0.1}}, 0.01, 0.06};
  Track track(36 * kBeat, 2);
  double at = 0;
  for (const Chord& chord : {kAm, kAm, kDm, kAm, kF, kC, kDm, kEm, kAm, kF, kEm, kAm}) {
    track.add(round_bass(), {.at = at, .key = chord.bass + 12, .length = kBeat, .level = 0.45});
    for (const double beat : {1, 2}) {
      add_chord(track, reed, chord, {.at = at + beat * kBeat, .length = 0.2, .level = 0.13});
      track.add_burst(
          {.at = at + beat * kBeat, .decay = 0.006, .level = 0.3, .from_hz = 2000 * beat, .to_hz = 2000 * beat});
    }
    at += 3 * kBeat;
  }
  // clang-format off
  add_tune(track, music_box, kBeat, 0.4, {{76, 1}, {81, 1}, {83, 1},  {84, 2}, {81, 1},  {86, 1.5}, {84, 0.5}, {81, 1},  {76, 3},
                                          {77, 1}, {81, 1}, {84, 1},  {88, 2}, {84, 1},  {86, 1}, {81, 1}, {77, 1},  {83, 3},
                                          {84, 1.5}, {83, 0.5}, {81, 1},  {84, 1}, {81, 1}, {77, 1},  {79, 2}, {83, 1},  {81, 3}});
  // clang-format on
  track.echo(1.5 * kBeat, 0.12F);
  return track;
}

}  // namespace

void generate_tracks(const ContentFolder& folder) {
  folder.save("meadow.ogg", meadow(), 0.55F);
  folder.save("drive.ogg", night_drive(), 0.85F);
  folder.save("waltz.ogg", waltz(), 0.6F);
}

}  // namespace sori::stage

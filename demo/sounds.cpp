#include "sounds.hpp"

#include <array>

// The music is four bars in C major at 100 beats a minute. The effects keep to C, D, E, G and A, which sit well on each
// of its chords, so they can come at any moment.
namespace sori::demo {
namespace {

using synth::Instrument;
using synth::Partial;
using synth::Track;

constexpr double kBeat = 0.6;
constexpr double kBar = 4 * kBeat;
constexpr double kSustained = 1e9;

struct Chord {
  int bass;
  std::array<int, 4> keys;
};

// C, A minor 7, F add 9, G 6 without its third.
constexpr std::array<Chord, 4> kChords{
    {{36, {55, 60, 64, 67}}, {33, {57, 60, 64, 67}}, {41, {57, 60, 65, 67}}, {43, {55, 62, 64, 67}}}};

// The second partial is a little sharp of the first, and the slow beating between them gives warmth.
Instrument pad() { return {{{1, 1, 6}, {1.002, 0.4, 6}, {2, 0.25, 4}, {3, 0.08, 3}}, 0.35, 0.6}; }
Instrument bass() { return {{{1, 1, 0.9}, {2, 0.55, 0.6}, {3, 0.22, 0.35}, {4, 0.08, 0.2}}, 0.012, 0.12}; }
Instrument harp() { return {{{1, 1, 0.4}, {2, 0.35, 0.22}, {3, 0.14, 0.12}, {4, 0.06, 0.08}, {5, 0.03, 0.05}}}; }
Instrument marimba() { return {{{1, 1, 0.45}, {2, 0.12, 0.3}, {4, 0.18, 0.07}}, 0.004, 0.25}; }
Instrument chime(double decay) {
  return {{{1, 1, decay}, {2, 0.3, decay / 2}, {3, 0.1, decay / 3}, {4, 0.05, decay / 5}}, 0.003, decay};
}

void add_pad(Track& track, const Chord& chord, double at, double length) {
  const std::array pans{-0.5, 0.4, -0.2, 0.5};
  for (std::size_t i = 0; i < chord.keys.size(); ++i) {
    track.add(pad(), {.at = at, .key = 1.0 * chord.keys[i], .length = length, .level = 0.2, .pan = pans[i]});
  }
}

Track chords() {
  Track track(4 * kBar, 2);
  double at = 0;
  for (const Chord& chord : kChords) {
    add_pad(track, chord, at, kBar - 0.2);
    track.add(bass(), {.at = at, .key = 1.0 * chord.bass, .length = 1.3 * kBeat, .level = 0.55});
    track.add(bass(), {.at = at + 1.5 * kBeat, .key = 1.0 * chord.bass, .length = 0.9 * kBeat, .level = 0.4});
    track.add(bass(), {.at = at + 3 * kBeat, .key = chord.bass + 7.0, .length = 0.7 * kBeat, .level = 0.35});
    at += kBar;
  }
  return track;
}

Track arpeggio() {
  Track track(4 * kBar, 2);
  const std::array order{0, 1, 2, 3, 1, 2, 3, 2};
  for (int eighth = 0; eighth < 32; ++eighth) {
    const double at = eighth * kBeat / 2;
    const bool on_beat = eighth % 2 == 0;
    const double key = kChords[eighth / 8].keys[order[eighth % 8]];
    track.add(harp(), {.at = at, .key = key, .length = 0.7, .level = on_beat ? 1 : 0.7, .pan = on_beat ? -0.5 : 0.3});
    if (!on_beat) track.add_breath(at - 0.02, 0.07, 0.1, 5000, 6000);
  }
  track.echo(0.75 * kBeat, 0.25F);
  return track;
}

Track melody() {
  struct Step {
    double beat;
    double key;
  };
  constexpr auto kTune = std::to_array<Step>({{0, 76},
                                              {1, 79},
                                              {1.5, 76},
                                              {2, 74},
                                              {3, 72},  //
                                              {4, 76},
                                              {5.5, 72},
                                              {6, 69},
                                              {7.5, 72},  //
                                              {8, 81},
                                              {9, 79},
                                              {9.5, 81},
                                              {10, 79},
                                              {11, 72},  //
                                              {12, 74},
                                              {13.5, 76},
                                              {14, 74}});
  Track track(4 * kBar, 2);
  for (const Step& step : kTune)
    track.add(marimba(), {.at = step.beat * kBeat, .key = step.key, .length = 0.9, .pan = 0.2});
  track.echo(0.75 * kBeat / 2, 0.2F);
  return track;
}

// The second and third chords again, over a running bass and a soft drum.
Track chase() {
  Track track(2 * kBar, 2);
  const Instrument drum{{{1, 1, 0.09}}, 0.004, 0.05};
  for (int eighth = 0; eighth < 16; ++eighth) {
    const Chord& chord = kChords[1 + eighth / 8];
    const double at = eighth * kBeat / 2;
    const bool on_beat = eighth % 2 == 0;
    if (eighth % 8 == 0) add_pad(track, chord, at, kBar - 0.2);
    track.add(bass(), {.at = at, .key = chord.bass + (on_beat ? 0.0 : 12.0), .length = 0.16, .level = 0.5});
    track.add(marimba(), {.at = at, .key = 1.0 * chord.keys[eighth % 8 % 3], .length = 0.15, .level = 0.3, .pan = 0.4});
    if (on_beat) track.add(drum, {.at = at, .key = 43, .length = 0.16, .level = 0.5, .rise = -60});
    if (eighth % 4 == 2) track.add_breath(at - 0.01, 0.12, 0.2, 3000, 1800);
  }
  return track;
}

Track ending() {
  Track track(3.6, 2);
  Instrument dying = harp();
  for (Partial& partial : dying.partials) partial.decay *= 2;
  dying.release = 1.2;
  double at = 0;
  for (const double key : {36, 48, 55, 64, 67, 72, 76, 84}) {
    track.add(dying, {.at = at, .key = key, .length = 1.8, .level = key > 70 ? 0.5 : 0.8, .pan = (key - 60) / 40});
    at += 0.06;
  }
  return track;
}

Track coin() {
  Track track(0.7, 1);
  track.add(chime(0.05), {.key = 79, .length = 0.06, .level = 0.7});
  track.add(chime(0.16), {.at = 0.075, .key = 84, .length = 0.45});
  return track;
}

Track bubble() {
  Track track(0.16, 1);
  track.add({{{1, 1, 0.05}, {2, 0.1, 0.03}}, 0.006, 0.06}, {.key = 67, .length = 0.09, .rise = 90});
  return track;
}

Track wind() {
  Track track(2.2, 1);
  track.add_breath(0, 2.2, 1, 350, 1400);
  return track;
}

Track fanfare() {
  Track track(2.4, 2);
  double at = 0;
  for (const double key : {72, 76, 79, 84, 88}) {
    track.add(chime(0.4), {.at = at, .key = key, .length = 0.9, .level = 1 - at, .pan = (key - 80) / 12});
    at += kBeat / 6;
  }
  track.echo(kBeat / 3, 0.3F);
  return track;
}

Track menu_tick() {
  Track track(0.2, 1);
  track.add({{{1, 1, 0.04}, {4, 0.1, 0.015}}, 0.003, 0.05}, {.key = 72, .length = 0.14});
  return track;
}

// A whole number of cycles of A3, once the attack and the release have met around the seam.
Track hum() {
  Track track(1, 1);
  track.add(
      {{{1, 1, kSustained}, {2, 0.4, kSustained}, {3, 0.25, kSustained}, {4, 0.15, kSustained}, {6, 0.08, kSustained}},
       0.1,
       0.1},
      {.key = 57, .length = 1});
  return track;
}

}  // namespace

std::vector<SoundFile> make_sounds() {
  std::vector<SoundFile> sounds{{"chords.wav", chords()}, {"arpeggio.wav", arpeggio()}, {"melody.wav", melody()},
                                {"ending.wav", ending()}, {"coin.wav", coin()},         {"bubble.wav", bubble()},
                                {"wind.wav", wind()},     {"fanfare.wav", fanfare()},   {"tick.wav", menu_tick()},
                                {"hum.wav", hum()},       {"chase.wav", chase()}};
  for (SoundFile& sound : sounds) sound.track.scale_to_peak(0.7F);
  return sounds;
}

}  // namespace sori::demo

// Two pieces in D minor, each of eight bars and three stems, and the stingers that go over them.

#include <array>
#include <cmath>
#include <string>
#include <string_view>

#include "stage/content/instruments.hpp"
#include "stage/content/shooter/parts.hpp"

namespace sori::stage {
namespace {

using synth::Track;

constexpr int kBars = 8;
constexpr int kSixteenths = 16;

struct Chord {
  double root;
  /// 3 is minor, and 4 major.
  double third;

  /// Its notes, counted upwards from the root.
  double note(int index) const {
    const int octave = index / 3;
    return root + 12 * octave + std::array{0.0, third, 7.0}[index % 3];
  }
};

/// A line has a character for each sixteenth. A digit is a note of the chord, "-" holds it, and "." is a rest.
struct Piece {
  std::string name;
  double bpm;
  std::array<Chord, kBars> chords;
  std::string_view bass, arpeggio, kick, snare, hat;
  /// For odd and even bars.
  std::array<std::string_view, 2> lead;

  double sixteenth() const { return 15 / bpm; }
  Track blank() const { return {kBars * kSixteenths * sixteenth(), 2}; }

  /// Calls `play` with the time, the key and the length of each note of a line in a bar.
  template <class Play>
  void each_note(int bar, std::string_view line, Play play) const {
    for (int step = 0; step < kSixteenths; ++step) {
      if (line[step] == '.' || line[step] == '-') continue;
      int held = 1;
      while (step + held < kSixteenths && line[step + held] == '-') ++held;
      play((bar * kSixteenths + step) * sixteenth(), chords[bar].note(line[step] - '0'), held * sixteenth());
    }
  }
};

Track base_of(const Piece& piece) {
  Track track = piece.blank();
  for (int bar = 0; bar < kBars; ++bar) {
    piece.each_note(bar, piece.arpeggio, [&](double at, double key, double length) {
      track.add(saw(3, 0.12), {at, key + 24, length, 0.1, 0.5 * std::sin(at * 5)});
    });
  }
  track.echo(3 * piece.sixteenth(), 0.35F);
  for (int bar = 0; bar < kBars; ++bar) {
    piece.each_note(bar, piece.bass, [&](double at, double key, double length) {
      track.add(saw(6, 0.3), {at, key, length * 0.8, 0.3});
    });
    for (int note = 0; note < 3; ++note) {
      const double length = kSixteenths * piece.sixteenth();
      for (const double side : {-1.0, 1.0}) {
        track.add(saw(2, 6, 0.3, 0.4),
                  {bar * length, piece.chords[bar].note(note + 4) + side * 0.06, length, 0.035, side * 0.8});
      }
    }
  }
  return track;
}

Track drums_of(const Piece& piece) {
  const Track drum = kick();
  Track track = piece.blank();
  for (int bar = 0; bar < kBars; ++bar) {
    piece.each_note(bar, piece.kick, [&](double at, double, double) { track.add(drum, at, 0.8F); });
    piece.each_note(bar, bar % 4 == 3 ? "....0.....0.0000" : piece.snare, [&](double at, double, double) {
      track.add_burst({at, 0.055, 1, 2600, 1500});
      track.add({{{1, 0.25, 0.04}}, 0.001}, {at, 55, 0.1});
    });
    piece.each_note(bar, piece.hat, [&](double at, double, double length) {
      track.add_burst({at, length / 6, 0.22, 9000, 9000, 0.3});
    });
  }
  return track;
}

Track lead_of(const Piece& piece) {
  Track track = piece.blank();
  for (int bar = 0; bar < kBars; ++bar) {
    piece.each_note(bar, piece.lead[bar % 2], [&](double at, double key, double length) {
      for (const double side : {-1.0, 1.0})
        track.add(saw(5, 0.9, 0.01), {at, key + 24 + side * 0.07, length * 0.9, 1, side * 0.4});
    });
  }
  track.echo(3 * piece.sixteenth(), 0.3F);
  return track;
}

/// Keys one after another, which ring on together.
Track flourish(const std::vector<double>& keys, double gap, double decay) {
  Track track(gap * static_cast<double>(keys.size()) + 3 * decay + 0.3, 2);
  double at = 0;
  for (const double key : keys) {
    track.add(saw(5, decay, 0.004, 0.25), {at, key, 3 * decay, 1, 0.4 * std::sin(key)});
    at += gap;
  }
  return track;
}

}  // namespace

void compose_music(const ContentFolder& folder) {
  constexpr Chord kDMinor{38, 3}, kBFlat{34, 4}, kF{41, 4}, kC{36, 4}, kGMinor{31, 3}, kA{33, 4}, kEFlat{39, 4};
  const Piece flight{.name = "flight",
                     .bpm = 128,
                     .chords = {kDMinor, kDMinor, kBFlat, kC, kDMinor, kF, kGMinor, kC},
                     .bass = "0-.0..0-0-.0..3.",
                     .arpeggio = "0.23.24.3.23.42.",
                     .kick = "0...0...0...0...",
                     .snare = "....0.......0...",
                     .hat = "..0-..0-..0-.00-",
                     .lead = {"3--2--3-4---5-4-", "5--4--3-2-----.."}};
  const Piece conductor{.name = "conductor",
                        .bpm = 150,
                        .chords = {kDMinor, kEFlat, kDMinor, kC, kBFlat, kGMinor, kEFlat, kA},
                        .bass = "00300030003003.3",
                        .arpeggio = "0123212303234321",
                        .kick = "0..0..0.0..0..0.",
                        .snare = "....0.......0..0",
                        .hat = "000-000-000-000-",
                        .lead = {"5-.5-.4-3-4-5---", "6--5--4-3---2-3-"}};
  for (const Piece& piece : {flight, conductor}) {
    folder.save(piece.name + "_base.ogg", base_of(piece), 0.48F);
    folder.save(piece.name + "_drums.ogg", drums_of(piece), 0.7F);
    folder.save(piece.name + "_lead.ogg", lead_of(piece), 0.45F);
  }
  folder.save("cleared.ogg", flourish({69, 74, 77, 81, 86}, flight.sixteenth() / 2, 0.25));
  folder.save("warning.ogg", flourish({50, 56, 50, 56, 62, 68}, flight.sixteenth() * 2, 0.2));
  folder.save("victory.ogg", flourish({62, 69, 74, 78, 81, 86, 90, 93}, conductor.sixteenth(), 0.6));
  folder.save("defeat.ogg", flourish({69, 65, 64, 62, 50}, 0.3, 0.6));
}

}  // namespace sori::stage

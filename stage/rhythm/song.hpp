#pragma once

#include <array>
#include <string_view>
#include <vector>

// "Lantern Run", the rhythm game's song. Its audio and its chart are both made from this, so they cannot disagree.
namespace sori::stage::song {

inline constexpr std::string_view kTitle = "Lantern Run";
/// The bank gives the same tempo.
inline constexpr double kBpm = 125;
inline constexpr double kBeatSeconds = 60 / kBpm;
inline constexpr int kBeatsPerBar = 4;

enum class Part { kIntro, kVerse, kBuild, kChorus, kBreak, kEnding };

struct Bar {
  Part part;
  /// Such as "F" or "Am".
  std::string_view chord;
  /// Eight half beats. Each is a note, a "-" that holds the one before, or a "." for a rest.
  std::string_view tune;
};

using enum Part;
inline constexpr auto kBars = std::to_array<Bar>({
    {kIntro, "Am", ".  .  .  .  .  .  .  ."},     //
    {kIntro, "G", ".  .  .  .  .  .  .  ."},      //
    {kVerse, "Am", "A4 .  C5 .  E5 -  .  D5"},    //
    {kVerse, "F", "C5 .  A4 .  C5 -  -  ."},      //
    {kVerse, "C", "G4 .  C5 .  E5 -  .  G5"},     //
    {kVerse, "G", "D5 -  -  -  .  .  B4 ."},      //
    {kVerse, "Am", "A4 .  C5 .  E5 -  .  G5"},    //
    {kVerse, "F", "A5 .  G5 .  F5 .  C5 ."},      //
    {kVerse, "C", "E5 .  D5 C5 .  .  E5 ."},      //
    {kVerse, "G", "D5 -  -  -  -  -  .  ."},      //
    {kBuild, "Dm", "D5 .  D5 .  F5 .  A5 ."},     //
    {kBuild, "Em", "E5 .  E5 .  G5 .  B5 ."},     //
    {kBuild, "F", "F5 F5 .  F5 A5 .  C6 ."},      //
    {kBuild, "G", "B5 -  -  .  G5 A5 B5 ."},      //
    {kChorus, "F", "C6 -  .  A5 .  .  F5 A5"},    //
    {kChorus, "G", "B5 -  .  G5 .  .  D5 G5"},    //
    {kChorus, "Am", "A5 .  E5 .  A5 B5 C6 ."},    //
    {kChorus, "C", "G5 -  -  -  -  .  E5 G5"},    //
    {kChorus, "F", "C6 -  .  A5 .  .  F5 A5"},    //
    {kChorus, "G", "D6 -  .  B5 .  .  G5 D5"},    //
    {kChorus, "E", "B5 .  G#5 . E5 .  B5 ."},     //
    {kChorus, "Am", "A5 -  -  -  -  -  .  ."},    //
    {kBreak, "F", "A4 -  -  .  C5 -  -  ."},      //
    {kBreak, "C", "G4 -  -  .  E5 -  -  ."},      //
    {kBreak, "Dm", "F5 -  -  .  D5 .  F5 ."},     //
    {kBuild, "E", "E5 E5 G#5 G#5 B5 B5 D6 ."},    //
    {kChorus, "F", "C6 -  .  A5 C6 A5 F5 A5"},    //
    {kChorus, "G", "B5 -  .  G5 B5 G5 D5 G5"},    //
    {kChorus, "Am", "A5 C5 E5 .  A5 B5 C6 ."},    //
    {kChorus, "C", "G5 -  -  -  .  C5 E5 G5"},    //
    {kChorus, "F", "C6 -  .  A5 C6 A5 F5 A5"},    //
    {kChorus, "G", "D6 -  .  B5 D6 B5 G5 D5"},    //
    {kChorus, "E", "E6 .  B5 .  G#5 E5 G#5 B5"},  //
    {kChorus, "Am", "C6 .  B5 .  A5 E5 G5 ."},    //
    {kEnding, "Am", "A5 -  -  -  -  -  -  ."},    //
});

/// Semitones above C, for a name that starts with a note.
constexpr int semitone(std::string_view name) {
  return static_cast<int>(std::string_view("C D EF G A B").find(name[0])) + (name.size() > 1 && name[1] == '#' ? 1 : 0);
}

struct TuneNote {
  double beat;
  double beats;
  /// 69 is the A at 440 Hz.
  int key;
};

inline std::vector<TuneNote> tune() {
  std::vector<TuneNote> notes;
  double beat = 0;
  for (const Bar& bar : kBars) {
    for (std::size_t at = 0; at != std::string_view::npos; beat += 0.5) {
      const std::string_view word = bar.tune.substr(at, bar.tune.find(' ', at) - at);
      if (word == "-") {
        notes.back().beats += 0.5;
      } else if (word != ".") {
        notes.push_back({beat, 0.5, 12 * (word.back() - '0' + 1) + semitone(word)});
      }
      at = bar.tune.find_first_not_of(' ', at + word.size());
    }
  }
  return notes;
}

}  // namespace sori::stage::song

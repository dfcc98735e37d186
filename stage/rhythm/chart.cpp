#include "stage/rhythm/chart.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "stage/rhythm/song.hpp"

namespace sori::stage {
namespace {

constexpr int kPhraseBeats = 2 * song::kBeatsPerBar;
constexpr double kShortestHeldBeats = 1.5;

int phrase_of(const song::TuneNote& note) { return static_cast<int>(note.beat) / kPhraseBeats; }

// The pitches of a phrase are spread over the lanes.
int lane_by_pitch(const song::TuneNote& note, const std::vector<song::TuneNote>& tune) {
  std::set<int> keys;
  for (const song::TuneNote& other : tune) {
    if (phrase_of(other) == phrase_of(note)) keys.insert(other.key);
  }
  const auto rank = static_cast<double>(std::distance(keys.begin(), keys.find(note.key)));
  return keys.size() == 1 ? 2
                          : static_cast<int>(std::lround(rank * (kLanes - 1) / static_cast<double>(keys.size() - 1)));
}

}  // namespace

std::vector<ChartNote> make_chart(Difficulty difficulty) {
  std::vector<song::TuneNote> tune = song::tune();
  if (difficulty == Difficulty::kEasy) {
    std::erase_if(tune, [](const song::TuneNote& note) { return note.beat != std::floor(note.beat); });
  }
  std::vector<ChartNote> chart;
  int last_key = 0;
  int last_lane = -1;
  for (const song::TuneNote& note : tune) {
    int lane = lane_by_pitch(note, tune);
    // A change of pitch is always a change of finger.
    if (lane == last_lane && note.key != last_key) lane = (lane + (note.key > last_key ? 1 : kLanes - 1)) % kLanes;
    last_key = note.key;
    last_lane = lane;

    const Seconds time(note.beat * song::kBeatSeconds);
    chart.push_back({time, lane, Seconds(note.beats < kShortestHeldBeats ? 0 : note.beats * song::kBeatSeconds)});
    // The other hand joins in on each cymbal.
    const song::Part part = song::kBars[static_cast<int>(note.beat) / song::kBeatsPerBar].part;
    const bool has_cymbal = (part == song::kChorus || part == song::kEnding) && std::fmod(note.beat, kPhraseBeats) == 0;
    if (difficulty == Difficulty::kHard && has_cymbal) chart.push_back({time, (lane + kLanes / 2) % kLanes});
  }
  return chart;
}

}  // namespace sori::stage

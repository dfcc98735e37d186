#pragma once

#include <cstddef>
#include <set>
#include <vector>

#include "engine/timeline/sounds.hpp"
#include "engine/timeline/voices.hpp"

namespace sori {

/// Tells, once a timeline has no more cues, whether a voice will ever end. It saves playing up to the length limit.
class TimelineEnding {
 public:
  TimelineEnding(const Engine& engine, const TimelineTable& table, const TimelineSounds& sounds,
                 const TimelineVoices& voices);

  /// Takes in a cue as it is handed to the engine. `turn` is its place in the order of acting.
  void note(const Cue& cue, std::size_t turn);

  /// An error if the voice cannot end by itself within the length limit. `now` is the timeline's position.
  Result<> check(const PlayedVoice& played, Seconds now) const;

 private:
  bool was_told_to_finish(const PlayedVoice& played) const;

  const Engine& engine_;
  const TimelineTable& table_;
  const TimelineSounds& sounds_;
  const TimelineVoices& voices_;
  /// The turn of the latest finish_loop on each, or 0.
  std::vector<std::size_t> finished_sounds_;
  std::vector<std::size_t> finished_buses_;
  std::vector<std::size_t> finished_emitters_;
  std::set<Voice> finished_voices_;
  double highest_pitch_ = 0;
};

}  // namespace sori

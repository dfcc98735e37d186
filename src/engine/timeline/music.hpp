#pragma once

#include <cstddef>
#include <vector>

#include "engine/timeline/sounds.hpp"
#include "engine/timeline/voices.hpp"

namespace sori {

/// Hands a timeline's music, scene and snapshot cues to the engine, and follows the music to its end.
class TimelineMusic {
 public:
  TimelineMusic(Engine& engine, const TimelineTable& table, TimelineSounds& sounds, TimelineVoices& voices)
      : engine_(engine), table_(table), sounds_(sounds), voices_(voices) {}

  /// `play` is what the cue's play keys say. `turn` is its place in the order of acting.
  Result<> post(const Cue& cue, const PlayOptions& play, Frame at, std::size_t turn);
  void update();

  bool is_over() const { return playing_.empty(); }
  /// The engine frame by which the end of the last voice has been notified, once the music is over.
  Frame told_by() const { return told_by_; }
  /// An error if the music cannot end by itself. For when no cue is left.
  Result<> check_ending() const;

 private:
  Result<> call(const MusicCue& cue, const PlayOptions& play, Frame at);

  Engine& engine_;
  const TimelineTable& table_;
  TimelineSounds& sounds_;
  TimelineVoices& voices_;
  std::vector<MusicVoice> playing_;
  const Cue* last_start_ = nullptr;
  Frame told_by_ = 0;
};

}  // namespace sori

#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <vector>

#include "base/logger.hpp"
#include "engine/timeline/effects.hpp"
#include "engine/timeline/ending.hpp"
#include "engine/timeline/music.hpp"
#include "engine/timeline/sounds.hpp"
#include "engine/timeline/space.hpp"
#include "engine/timeline/voices.hpp"

namespace sori {

/// One playing of a timeline: hands each cue to the engine a little ahead of its frame, and finds the end.
/// Its frames count from the start of the timeline, not of the engine.
class TimelineRun {
 public:
  TimelineRun(std::unique_ptr<const TimelineTable> table, const Config& config, Timeline::ReportCallback on_report,
              Problems& problems);

  /// Catches up with the engine's frame.
  Result<> update();

  /// The frame by which update() must be called again, if any cue is left.
  std::optional<Frame> next_update() const;
  /// Where the audio ends, once that is known, which is some time after the fact.
  std::optional<Frame> end() const { return end_; }
  /// How much of what has been rendered is known to come before the end.
  Frame certain() const;
  /// Whether the end has passed and every report is answered.
  bool finished() const;
  Frame frame() const { return origin_ ? engine_.frame() - *origin_ : 0; }
  bool is_offline() const { return is_offline_; }
  Seconds expected_length() const;

  Engine& engine() { return engine_; }
  const TimelineTable& table() const { return *table_; }

 private:
  struct TimedCue {
    Frame frame;
    const Cue* cue;
  };

  void order_cues();
  void check_loop_points(Problems& problems) const;
  Result<> post(const Cue& cue, Frame at);
  Result<> play(const Cue& cue, Frame at);
  Result<> change_music(const Cue& cue, Frame at);
  Result<PlayOptions> prepare_play(const Cue& cue, const PlayEntry& entry, int sound, Frame at);
  bool starts_a_voice(const Cue& cue) const;
  void post_verb(const Cue& cue, Target target, Frame at);
  void warn(const Cue& cue, std::string_view message);
  Result<> find_end(Frame now);
  bool voices_are_over() const { return plays_left_ == 0 && voices_.alive().empty() && music_.is_over(); }
  Frame last_sound() const;

  std::unique_ptr<const TimelineTable> table_;
  Logger log_;
  Engine engine_;
  TimelineSounds sounds_;
  TimelineEffects effects_;
  TimelineSpace space_;
  TimelineVoices voices_;
  TimelineEnding ending_;
  TimelineMusic music_{engine_, *table_, sounds_, voices_};
  bool is_offline_;
  Frame lead_;

  /// In the order of acting, and the number that have been handed over.
  std::vector<TimedCue> cues_;
  std::size_t turn_ = 0;
  /// The engine frame on which the timeline starts.
  std::optional<Frame> origin_;
  Frame last_play_ = 0;
  std::size_t plays_left_ = 0;
  /// From here on no cue or fade can end a voice or lift a pause.
  Frame next_ending_check_ = 0;
  std::optional<Frame> end_;
  int warnings_ = 0;
};

}  // namespace sori

#pragma once

#include "game.hpp"

namespace sori::soak {

/// A quiet resampled loop that plays through everything else, and whose place on any frame is known exactly.
class Metronome {
 public:
  explicit Metronome(Game& game);

  /// Starts it afresh.
  void start();
  Voice voice() const { return voice_; }

  /// Reports drift in the answer to Engine::report.
  void check(const Notification& report);
  /// Reports drift in the song clock, once that follows the voice.
  void check_song_clock();
  /// The largest error that either has seen.
  Seconds worst() const { return worst_; }

 private:
  void compare(const char* what, Frame frame, Seconds position, Seconds period);

  Game& game_;
  Sound sound_;
  Bus bus_;
  Voice voice_;
  Frame start_ = 0;
  Seconds worst_{0};
};

}  // namespace sori::soak

#pragma once

#include <optional>

#include "sori/engine.hpp"
#include "stage/rhythm/judge.hpp"

namespace sori::stage {

/// One play of the song: the music, the judge, and the sounds that answer the player.
class Performance {
 public:
  /// Starts the song. With `plays_itself`, it presses the keys too.
  Performance(Engine& audio, Difficulty difficulty, bool plays_itself);

  /// `moment` is when the key moved, however long ago that is.
  void key(int lane, bool is_down, HostTime moment);
  /// Returns what has been judged since the last update.
  std::vector<Judgement> update();

  void pause();
  /// Goes on from a bar before the pause, to give the player a run-up.
  void resume();

  /// What the player hears.
  Seconds time() const;
  /// From 0 to 1.
  float progress() const;
  bool is_over() const { return is_over_; }
  bool is_down(int lane) const { return down_[lane]; }
  bool plays_itself() const { return plays_itself_; }
  const Judge& judge() const { return judge_; }

 private:
  bool is_judging();
  void move_key(int lane, bool is_down, Seconds time);
  void play_itself(Seconds now);
  void sound_news();

  Engine& audio_;
  Judge judge_;
  Voice song_;
  std::array<bool, kLanes> down_{};
  std::vector<Judgement> news_;
  /// Set from a pause until the run-up is heard.
  std::optional<Seconds> paused_at_;
  bool is_paused_ = false;
  bool is_over_ = false;

  bool plays_itself_;
  std::size_t next_own_note_ = 0;
  std::array<Seconds, kLanes> own_releases_{};
};

}  // namespace sori::stage

#pragma once

#include <cstddef>
#include <span>

#include "metronome.hpp"
#include "player.hpp"

namespace sori::soak {

/// Brings a game to rest after a storm of calls, and reports what is wrong with it then. The players must be idle.
class Rest {
 public:
  Rest(Game& game, std::span<Player> players, Metronome& metronome);

  /// Lets every voice end and unloads everything. Checks for stuck voices, drift, silence and leaks.
  void come();
  /// After that: puts the engine in one known state, and returns the bytes that the process has on its heap.
  std::size_t weigh();

 private:
  template <class Done>
  bool wait(Seconds patience, Done done);
  void catch_up(Seconds ahead);
  void let_go();
  void check_voices();
  void check_clocks();
  void give_back();
  void check_sound();
  void use_plain_output();
  void use_empty_batch();

  Game& game_;
  Engine& engine_;
  std::span<Player> players_;
  Metronome& metronome_;
  std::vector<Bus> buses_;
  Bus probe_bus_;
  Sound probe_;
  std::size_t own_bytes_;
  std::uint64_t dropped_notifications_ = 0;
  Notification report_;
};

}  // namespace sori::soak

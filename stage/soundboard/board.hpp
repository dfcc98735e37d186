#pragma once

#include <array>

#include "sori/engine.hpp"

namespace sori::stage {

/// An id in the bank, and what the player calls it.
struct BoardSound {
  const char* id;
  const char* title;
};

inline constexpr std::array<BoardSound, 9> kBoardEffects{{{"board.coin", "Coin"},
                                                          {"board.jump", "Jump"},
                                                          {"board.laser", "Laser"},
                                                          {"board.drum", "Drum"},
                                                          {"board.blast", "Blast"},
                                                          {"board.whoosh", "Whoosh"},
                                                          {"board.bell", "Bell"},
                                                          {"board.power", "Power up"},
                                                          {"board.lose", "Game over"}}};
inline constexpr std::array<BoardSound, 3> kBoardTracks{
    {{"board.meadow", "Meadow"}, {"board.drive", "Night drive"}, {"board.waltz", "Clockwork waltz"}}};

/// All that the soundboard asks of the engine. It keeps only the number of the track: the engine knows the rest.
class Board {
 public:
  explicit Board(Engine& audio) : music(audio.bus("music")), effects(audio.bus("sfx")), audio_(audio) {}

  const Bus music;
  const Bus effects;

  /// The bank says how copies of an effect overlap, and how many there may be.
  void play_effect(int number) { audio_.play(kBoardEffects[number].id); }

  void toggle_mute() { is_muted() ? audio_.unmute(effects) : audio_.mute(effects); }
  bool is_muted() const { return audio_.is_muted(effects); }
  void toggle_pause() { is_paused() ? audio_.resume(music, kShortFade) : audio_.pause(music, kShortFade); }
  bool is_paused() const { return audio_.is_paused(music); }

  /// From 0 to 1, in steps that sound equal.
  float slider(Bus bus) const { return gain_to_slider(audio_.volume(bus)); }
  void set_slider(Bus bus, float position);

  void next_track();
  /// Starts the present track and loads the effects, as is needed after the bank was reloaded.
  void restart();
  const BoardSound& track() const { return kBoardTracks[track_]; }

  /// What the player hears now. The length is 0 until the track has loaded.
  Seconds position() const { return audio_.heard_position(song()); }
  Seconds length() const;
  /// `share` is from 0 to 1.
  void seek(float share);

 private:
  static constexpr Seconds kShortFade{0.05};

  Voice song() const;

  Engine& audio_;
  std::size_t track_ = 0;
};

}  // namespace sori::stage

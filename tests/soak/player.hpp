#pragma once

#include <optional>
#include <span>
#include <vector>

#include "game.hpp"
#include "sori/bank.hpp"
#include "sori/inspector.hpp"

namespace sori::soak {

/// What one thread has started and not yet given back, and what it has been told.
struct Ledger {
  std::vector<Voice> started;
  std::vector<Voice> finished;
  std::vector<Target> paused;
  std::vector<Sound> sounds;
  std::vector<Emitter> emitters;
  std::vector<Zone> zones;
  std::optional<Bank> bank;
  std::optional<Bank> pack;
  std::optional<PcmQueue> queue;
  std::optional<Inspector> inspector;
  Meter meter;
  LoudnessMeter loudness;
  MixTap tap;
  AudioRecorder recorder;
};

/// Totals, to show that the soak reached what it is meant to.
struct Tally {
  std::uint64_t calls = 0;
  std::uint64_t voices = 0;
  std::uint64_t refusals = 0;
  std::uint64_t reloads = 0;
  std::uint64_t beats = 0;
};

/// One thread of a game that makes calls at random.
class Player {
 public:
  Player(Game& its_game, std::uint64_t seed) : game(its_game), engine(*its_game.engine), dice(seed) {}

  /// Makes one call from the tables.
  void call();
  /// Takes notifications until there are none. Returns the last report, if one came.
  std::optional<Notification> poll();

  // Arguments.
  Voice voice() { return game.voices.pick(dice); }
  Sound sound() { return game.sounds.pick(dice); }
  Tag tag() { return dice.one_in(40) ? Tag{} : engine.tag(dice.any({"a", "b", "c"})); }
  Bus bus() { return dice.one_in(40) ? Bus{dice.any({0U, 9999U}), dice.any({0U, 7U})} : dice.any(game.buses); }
  /// The same, or "master" or "music".
  Bus any_bus() { return dice.one_in(4) ? dice.any({game.master, game.music}) : bus(); }
  /// For a verb that may end a voice, hold it or move it in time.
  Target target();
  /// For any other.
  Target any_target() { return dice.one_in(30) ? any_bus() : target(); }
  const std::string& path() { return dice.any(game.files.audio()); }
  /// One that a bank has.
  const char* id();
  /// Short or bad, unless the game is wild.
  Seconds time(float low, float high);
  Seconds fade() { return dice.one_in(2) ? kDeclick : time(0, 0.3F); }
  float pitch();
  Frame when();
  Spatial spatial();
  SoundSettings settings();
  PlayOptions play_options();

  // Results.
  void keep(Voice voice);
  void keep(Sound sound);
  void keep(Ticket ticket);
  template <class T>
  bool worked(const Result<T>& result) {
    if (!result) refused(result.error());
    return result.has_value();
  }
  template <class T>
  void keep(const Result<T>& result) {
    if (worked(result)) keep(*result);
  }
  /// Reports a getter's answer that is not finite.
  static void expect_finite(double value, const char* call);

  Game& game;
  Engine& engine;
  Dice dice;
  Ledger ledger;
  Tally tally;
  std::uint64_t last_past_play = 0;

 private:
  void refused(const Error& error);
};

/// The furthest ahead that Player::when looks, unless the game is wild.
inline constexpr Seconds kFurthestCall{0.3};

/// Removes an effect, with its tail made short. Tails of a minute, one upon another, would take more than a core.
void drop_effect(Engine& engine, EffectId effect);

/// A row of the tables. It is made in proportion to its weight, and the weights add up to about 10,000.
struct Call {
  int weight;
  void (*make)(Player& player);
};

std::vector<Call> playing_calls();
std::vector<Call> loading_calls();
std::vector<Call> space_calls();
std::vector<Call> bus_calls();
std::vector<Call> music_calls();
std::vector<Call> output_calls();
std::vector<Call> inspecting_calls();

}  // namespace sori::soak

#pragma once

#include <cstdint>
#include <optional>
#include <random>
#include <vector>

#include "sori/engine.hpp"
#include "support/timeline_files.hpp"

namespace sori::test {

/// Makes random calls of every kind on an engine, as a game would.
class RandomGame {
 public:
  /// Writes the audio and the bank that it plays.
  static void furnish(const TimelineFiles& files);

  RandomGame(Engine& engine, const TimelineFiles& files, std::uint32_t seed);

  void call();
  int below(int count) { return static_cast<int>(random_() % count); }

 private:
  bool one_in(int count) { return below(count) == 0; }
  float between(float low, float high) { return std::uniform_real_distribution(low, high)(random_); }
  template <class T>
  T any(const std::vector<T>& things) {
    // The latest are the likeliest to be alive.
    return things.empty() ? T{} : things[things.size() - 1 - below(std::min(static_cast<int>(things.size()), 12))];
  }
  Vec3 place() { return {between(-9, 9), between(-2, 2), between(-9, 9)}; }
  Seconds fade() { return Seconds(one_in(2) ? 0 : between(0, 0.1F)); }
  Frame when() { return one_in(3) ? engine_.frame() + below(3000) - 300 : kNow; }
  Target target();
  Movable movable();

  void play();
  void change();
  void move();
  void arrange();
  void use_effects();
  void use_design();
  void use_music();

  Engine& engine_;
  const TimelineFiles& files_;
  std::mt19937 random_;
  std::vector<Sound> sounds_;
  std::vector<Voice> voices_;
  std::vector<Bus> buses_;
  std::vector<Tag> tags_;
  std::vector<Emitter> emitters_;
  std::vector<Zone> zones_;
  std::vector<EffectId> effects_;
  std::vector<Ticket> tickets_;
};

}  // namespace sori::test

#pragma once

#include <cstdint>
#include <unordered_map>

#include "sori/engine.hpp"
#include "stage/shooter/game.hpp"

namespace sori::stage::shooter {

/// Tells the engine what happens. How it all sounds is in the bank, and in the units' files.
class Soundtrack {
 public:
  /// It fails if a side file names a sound that the bank does not have for bullets.
  static Result<Soundtrack> make(Engine& audio, const Campaign& campaign);

  /// Call it after each update of the game.
  void follow(const Game& game);
  void set_paused(bool paused);

  /// How many sounds it has asked for.
  std::uint64_t plays() const { return plays_; }

 private:
  explicit Soundtrack(Engine& audio) : audio_(&audio) {}

  void sound_bullets(std::span<const Bullet> newborn);
  void answer(const Happening& happening);
  void play(std::string_view id, Place place);

  Engine* audio_;
  std::unordered_map<const BulletKind*, Sound> bullet_sounds_;
  std::uint64_t plays_ = 0;
};

}  // namespace sori::stage::shooter

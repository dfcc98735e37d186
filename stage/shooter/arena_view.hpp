#pragma once

#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "stage/frame/stage.hpp"
#include "stage/shooter/game.hpp"
#include "stage/shooter/sparks.hpp"

namespace sori::stage::shooter {

/// Draws the arena and all that is in it.
class ArenaView {
 public:
  /// Loads every picture that the campaign needs.
  static Result<ArenaView> make(Stage& stage, const Campaign& campaign);

  /// Call it after each update of the game.
  void follow(const Game& game);
  /// `canvas` has the size kArena. `pulse` is 1 on each beat of the music, and falls to 0.
  void draw(const Canvas& canvas, const Game& game, float pulse) const;

 private:
  ArenaView() = default;

  void draw_stars(const Canvas& canvas, float pulse) const;
  void draw_unit(const Canvas& canvas, const Unit& unit, float opacity = 1) const;
  void draw_core(const Canvas& canvas, const Ship& ship) const;
  void draw_bullets(const Canvas& canvas, const BulletField& field) const;

  const Image* sky_ = nullptr;
  const Image* spark_ = nullptr;
  const Image* shot_ = nullptr;
  std::map<std::string, const Image*> sheets_;
  std::vector<const Image*> bullet_images_;
  /// Each kind's index in bullet_images_.
  std::unordered_map<const BulletKind*, std::size_t> layers_;
  Sparks sparks_;
  int age_ = 0;
};

}  // namespace sori::stage::shooter

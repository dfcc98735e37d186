#pragma once

#include <cstdint>
#include <deque>
#include <string_view>

#include "sori/engine.hpp"
#include "stage/frame/canvas.hpp"
#include "stage/frame/spectrum_bars.hpp"
#include "stage/shooter/game.hpp"

namespace sori::stage::shooter {

inline constexpr Vec2 kHudSize{280, kArena.y};

/// The panel beside the arena: the game's figures, and what the engine makes of it.
class Hud {
 public:
  explicit Hud(Engine& audio) : audio_(audio), spectrum_(audio.meter(audio.bus("master")), 29, 12'000) {}

  /// Call it on each update, with Soundtrack::plays.
  void follow(std::uint64_t plays);
  /// `canvas` has the size kHudSize.
  void draw(const Canvas& canvas, const Game& game, std::int64_t best) const;

 private:
  void draw_sound(const Canvas& canvas, const Game& game) const;

  Engine& audio_;
  SpectrumBars spectrum_;
  /// For each update of the last second.
  std::deque<std::uint64_t> plays_{0};
};

/// Over the arena: the title of a new wave, and a boss's health.
void draw_wave_status(const Canvas& canvas, const Game& game);
/// Dims the arena behind a headline.
void draw_notice(const Canvas& canvas, std::string_view headline, std::string_view hint);

}  // namespace sori::stage::shooter

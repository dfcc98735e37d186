#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "stage/frame/scene.hpp"
#include "stage/shooter/arena_view.hpp"
#include "stage/shooter/game.hpp"
#include "stage/shooter/hud.hpp"
#include "stage/shooter/soundtrack.hpp"

namespace sori::stage {

/// Joins the keys, the rules, the sound and the picture. See docs/stage.md.
class Shooter final : public Scene {
 public:
  Result<> init(const Arguments& arguments) override;
  bool handle(const Event& event) override;
  void update() override;
  void render(const Canvas& canvas) override;
  void release() override { keep_best(); }

  const shooter::Game& game() const { return *game_; }

 private:
  /// Reads the files and begins a game. After a failure the former one goes on.
  Result<> start();
  void restart();
  void set_paused(bool paused);
  shooter::Controls read_keys();
  void keep_best();

  std::string file_;
  std::unique_ptr<shooter::Game> game_;
  std::optional<shooter::Soundtrack> soundtrack_;
  std::optional<shooter::ArenaView> view_;
  std::optional<shooter::Hud> hud_;
  std::uint32_t games_ = 0;
  std::int64_t best_ = 0;
  bool paused_ = false;
  bool bomb_pressed_ = false;
  int updates_over_ = 0;
  /// What stopped the BulletML file.
  std::string fault_;
};

SceneEntry shooter_entry();

}  // namespace sori::stage

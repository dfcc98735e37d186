#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "sori/bank.hpp"
#include "sori/engine.hpp"

namespace sori::stage {

/// A game's engine, and the banks that come and go with its scenes.
class SoundSystem {
 public:
  /// `listener`, if there is one, is handed the final mix.
  SoundSystem(Config config, TapCallback listener);
  ~SoundSystem();

  Engine& engine() const { return *engine_; }
  /// Replaces the engine by an empty one, with the same output and calibration.
  void restart();

  /// Loads the bank and enters its scene of this name. With no bank, it stops the music.
  Result<> enter(const std::string& bank_path, const std::string& scene);
  /// Stops the effects and resets the built-in buses. The bank stays until its music has had time to fade.
  void leave();
  /// Unloads the present bank, and loads it afresh. It does not enter the scene again.
  Result<> reload();
  /// Unloads the banks whose time has come.
  void update();

 private:
  struct FormerBank {
    Bank bank;
    Frame unload_at;
  };

  void start();

  Config config_;
  TapCallback listener_;
  std::unique_ptr<Engine> engine_;
  MixTap tap_;
  std::string bank_path_;
  Bank bank_;
  std::vector<FormerBank> former_;
};

}  // namespace sori::stage

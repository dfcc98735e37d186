#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "sori/result.hpp"
#include "stage/frame/canvas.hpp"
#include "stage/frame/event.hpp"

namespace sori {
class Engine;
}

namespace sori::stage {

class Stage;

inline constexpr int kUpdateRate = 60;
/// The game time that each update stands for.
inline constexpr Seconds kStep{1.0 / kUpdateRate};

/// What the command line gave a scene. From the menu it is all empty, and the scene opens an example of its own.
struct Arguments {
  std::string file;
  std::optional<double> speed;
  std::string sound;
};

/// One screen of a game. It is made when it is entered, and destroyed when it is left.
class Scene {
 public:
  virtual ~Scene() = default;

  /// Its bank has been loaded, and the bank's scene entered. After a failure nothing else is called.
  virtual Result<> init(const Arguments& /*arguments*/) { return {}; }
  /// Input that no widget took. Returning true keeps the frame from acting on it too: Escape would leave.
  virtual bool handle(const Event& /*event*/) { return false; }
  /// Moves the game on by kStep.
  virtual void update() {}
  /// Draws, and runs Dear ImGui widgets, which appear over the canvas. It is skipped when the game lags.
  virtual void render(const Canvas& canvas) = 0;
  /// Undoes what init did. The frame itself stops what plays on "sfx", and resets the built-in buses.
  virtual void release() {}

  /// Asked before leaving or quitting. A scene that says no can ask the player, and then call Stage::leave_anyway.
  virtual bool may_leave() { return true; }

 protected:
  /// These are there from init on.
  Stage& stage() const { return *stage_; }
  Engine& audio() const;

 private:
  friend class Stage;
  Stage* stage_ = nullptr;
};

/// A line in a game's table of scenes.
struct SceneEntry {
  /// Its command, and its scene in the bank.
  std::string name;
  std::string title;
  /// A sentence for the menu and --help.
  std::string summary;
  std::function<std::unique_ptr<Scene>()> make;
  /// A bank in the content folder, with a scene called `name`. Without one, entering stops the music.
  std::string bank;
  /// What --help calls the file that it can open, such as "FILE.usp". Empty if it takes none.
  std::string file;
  /// It gets an engine with nothing in it, and leaves nothing behind. That suits a scene that loads users' banks.
  bool own_engine = false;
};

template <class Kind>
std::unique_ptr<Scene> make_scene() {
  return std::make_unique<Kind>();
}

}  // namespace sori::stage

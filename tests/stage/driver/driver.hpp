#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "stage/frame/simulation.hpp"
#include "support/signals.hpp"

namespace sori::stage {

struct Modifiers {
  bool ctrl = false;
  bool shift = false;
};

/// Plays a scene as a person would, with no display or device. One at a time.
class Driver {
 public:
  /// Starts a scene of sori-stage, or of `options.scenes` if there are any. The test fails if it does not start.
  explicit Driver(const std::string& scene, const Arguments& arguments = {}, StageOptions options = {});
  /// Why the scene does not start. Empty if it does.
  static std::string error_of(const std::string& scene, const Arguments& arguments);

  Stage& stage() { return simulation_.stage(); }
  Engine& audio() { return stage().audio(); }
  const std::string& scene_name() { return stage().entry().name; }
  template <class Kind>
  Kind& scene() {
    return dynamic_cast<Kind&>(*stage().scene());
  }

  /// Lets time pass, in whole updates, and returns what was heard: 48 kHz stereo.
  test::Samples run(Seconds duration);
  void step(int updates = 1);
  /// All that has been heard, and the engine's warnings and errors.
  const test::Samples& recording() const { return recording_; }
  const std::vector<std::string>& log() const { return log_; }
  Bitmap picture() { return simulation_.picture(); }
  void resize(Vec2 size);

  // These take no time. An event with no time is stamped with the present.

  void send(Event event);
  void key_down(SDL_Keycode key, Modifiers modifiers = {}, HostTime time = {});
  void key_up(SDL_Keycode key);

  // These take a few updates, for widgets to notice.

  void press(SDL_Keycode key, Modifiers modifiers = {});
  void type(std::string_view text);
  void move_to(Vec2 point);
  void click(Vec2 point, Button button = Button::kLeft);
  void drag(Vec2 from, Vec2 to);
  void scroll(float notches);
  /// Clicks the middle of what find() gives. The test fails if there is none.
  void click(std::string_view label, int nth = 0);
  /// Replaces what a text field, number field, slider or drag holds, and presses Enter.
  void enter(std::string_view label, std::string_view text, int nth = 0);

  /// Where the nth visible widget with this whole label ("Save", "##volume") is, or else such a text.
  std::optional<Rect> find(std::string_view label, int nth = 0);
  /// All the text in the last picture, a line for each piece.
  std::string text() const;
  bool shows(std::string_view part) const { return text().find(part) != std::string::npos; }

 private:
  StageOptions listening(StageOptions options);
  void send_button(Event::Type type, Button button);

  test::Samples recording_;
  std::vector<std::string> log_;
  Simulation simulation_;
};

}  // namespace sori::stage

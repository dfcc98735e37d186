#pragma once

#include <memory>

namespace sori {

class Engine;
struct Notification;

/// An engine's sounds, buses, parameters and voices as Dear ImGui widgets. See docs/debugging.md.
///
/// It changes nothing until it is clicked, and never calls Engine::poll. Use it on the thread that runs ImGui. It may
/// be destroyed after its engine, but not drawn.
class MixerPanel {
 public:
  /// The engine keeps meters running for it for as long as it lives.
  explicit MixerPanel(Engine& engine);
  ~MixerPanel();
  MixerPanel(const MixerPanel&) = delete;
  MixerPanel& operator=(const MixerPanel&) = delete;

  /// Draws it in a window of its own. With `open`, that has a close button, and is not drawn while closed.
  void draw_window(bool* open = nullptr);
  /// Draws it in what is left of the present window.
  void draw();

  /// Pass on what Engine::poll gives, and the panel shows reloads and the errors of broken files.
  void notice(const Notification& notification);

 private:
  struct Parts;

  std::unique_ptr<Parts> parts_;
};

}  // namespace sori

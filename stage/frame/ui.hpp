#pragma once

#include <deque>
#include <filesystem>
#include <memory>

#include "sori/result.hpp"
#include "stage/frame/event.hpp"
#include "stage/frame/image.hpp"

struct ImDrawData;
struct ImGuiContext;

namespace sori::stage {

class Letters;

/// A Dear ImGui context that is fed with Events, so that it behaves alike with and without a window.
class Ui {
 public:
  Ui();
  ~Ui();
  Ui(const Ui&) = delete;
  Ui& operator=(const Ui&) = delete;

  Result<> load_theme(const std::filesystem::path& fonts);

  /// Passes an event on. True if it is meant for a widget, and so not for the scene.
  bool take(const Event& event);

  /// Closes popups and lets go of the keyboard, for a change of scene.
  void reset();

  /// Widgets and canvases may be used between these two. The result is valid until the next begin().
  void begin(Vec2 size, Seconds elapsed);
  const ImDrawData& end();

 private:
  void feed();

  ImGuiContext* context_;
  std::filesystem::path fonts_;
  std::unique_ptr<Letters> letters_;
  std::unique_ptr<Image> atlas_;
  std::deque<Event> waiting_;
};

}  // namespace sori::stage

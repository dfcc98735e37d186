#pragma once

#include <functional>
#include <string>
#include <vector>

#include "stage/frame/canvas.hpp"
#include "stage/frame/event.hpp"

namespace sori::stage {

/// A column of buttons, for the pointer or for the arrow keys and Enter.
class Choices {
 public:
  struct Choice {
    std::string label;
    std::function<void()> action;
  };

  void offer(std::vector<Choice> choices);
  /// The action that the event chooses, if any. It is not called here, since it may well offer new choices.
  std::function<void()> handle(const Event& event);
  std::size_t selected() const { return selected_; }

  float height() const;
  void draw(const Canvas& canvas, Vec2 top_middle);

 private:
  std::vector<Choice> choices_;
  /// Where they were last drawn, in the window's pixels.
  std::vector<Rect> boxes_;
  std::size_t selected_ = 0;
};

}  // namespace sori::stage

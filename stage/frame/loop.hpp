#pragma once

#include <optional>

#include "stage/frame/stage.hpp"

namespace sori::stage {

/// Where pictures go and input comes from.
class Display {
 public:
  virtual ~Display() = default;

  /// The next event, waiting for one until `deadline` at the latest.
  virtual std::optional<Event> next_event(HostTime deadline) = 0;
  virtual Vec2 size() const = 0;
  virtual void show(const ImDrawData& picture, const std::string& title) = 0;
};

/// Runs the stage in real time until it quits.
void run(Stage& stage, Display& display);

}  // namespace sori::stage

#pragma once

#include <optional>

namespace sori {

/// A setting that a snapshot can stand in for, as of the latest call.
struct HeldValue {
  float in_force() const { return held.value_or(own); }

  /// What the game or a bank asked for.
  float own = 0;
  std::optional<float> held;
};

}  // namespace sori

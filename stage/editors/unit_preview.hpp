#pragma once

#include <memory>
#include <optional>
#include <string>

#include "stage/units/unit.hpp"

namespace sori::stage {

/// Keeps a real Unit running from the design as it is edited, and brings it back after it dies.
class UnitPreview {
 public:
  explicit UnitPreview(Engine& audio) : audio_(audio) {}

  /// Starts afresh if either has changed. With `held` the unit stays at the centre and shows that state over and over.
  void show(const UnitDesign& design, std::optional<UnitState> held);
  void stop();
  void update(Seconds step);

  /// Null while stopped.
  Unit* unit() { return unit_ ? &*unit_ : nullptr; }
  /// Why the design cannot run, if it cannot.
  const std::string& problem() const { return problem_; }

 private:
  void spawn();
  void silence();

  Engine& audio_;
  std::optional<UnitDesign> shown_;
  std::optional<UnitState> held_;
  std::shared_ptr<const UnitType> type_;
  std::optional<Unit> unit_;
  Seconds rested_{0};
  std::string problem_;
};

}  // namespace sori::stage

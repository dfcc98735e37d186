#pragma once

#include <vector>

#include "bank/timeline/table.hpp"
#include "sori/engine.hpp"

namespace sori {

/// A timeline's effects in its engine, and the cues that act on them.
class TimelineEffects {
 public:
  /// Installs the bank's routing, and makes sure that each effect that a cue adds can be made.
  TimelineEffects(Engine& engine, const TimelineTable& table, const std::vector<Bus>& buses, Problems& problems);

  /// Takes a cue whose verb is kEffect.
  Result<> post(const Cue& cue, Frame at);

 private:
  Engine& engine_;
  const TimelineTable& table_;
  const std::vector<Bus>& buses_;
  /// By the table's numbers.
  std::vector<EffectId> handles_;
};

}  // namespace sori

#pragma once

#include <vector>

#include "bank/timeline/table.hpp"
#include "sori/engine.hpp"

namespace sori {

/// A timeline's 3D world in its engine.
class TimelineSpace {
 public:
  TimelineSpace(Engine& engine, const TimelineTable& table, Problems& problems);

  Emitter emitter(int number) const { return emitters_[number]; }

  /// Hands over a cue for an emitter, a listener or the output, unless its verb is one that any target takes.
  bool post(const Cue& cue, Frame at);
  /// The same for a voice.
  bool post(const Cue& cue, Movable thing, Frame at);

 private:
  Engine& engine_;
  const TimelineTable& table_;
  std::vector<Emitter> emitters_;
};

}  // namespace sori

// Engine: what became of a play.

#include "engine/calls/fate.hpp"

#include <array>

#include "sori/engine.hpp"

namespace sori {

Fate Engine::fate(Voice voice) const {
  const EngineCore::Lock lock(*core_);
  core_->collect();
  return core_->voices.find(voice) != nullptr ? live_fate(*core_, voice) : core_->fates.find(voice);
}

Fate live_fate(EngineCore& core, Voice voice) {
  const Fate fate = core.mixer.history().latest(voice.index).fate;
  if (fate != Fate::kScheduled) return fate;
  return core.library[core.voices[voice.index].audio()].clip == nullptr ? Fate::kLoading : fate;
}

const char* to_string(Fate fate) {
  constexpr std::array kNames{"heard",   "scheduled", "loading", "failed",       "cooldown", "limit",   "merged",
                              "virtual", "muted bus", "muted",   "out of range", "paused",   "stopped", "unknown"};
  return kNames.at(static_cast<std::size_t>(fate));
}

}  // namespace sori

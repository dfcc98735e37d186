// Engine: what a game tells its designed sounds, and what became of a play.

#include <array>
#include <cmath>

#include "bank/curve_reader.hpp"
#include "engine/orders.hpp"

namespace sori {
namespace {

constexpr Range kParameterRange{"a parameter", -kMaxParameter, kMaxParameter};

void change_parameter(EngineCore& core, Voice voice, std::string_view name, double value, Seconds fade, Frame at) {
  Order order;
  if (!admit(core, "set_parameter", order, fade, Check()(kParameterRange, value))) return;
  const EngineCore::Lock lock(core);
  core.designer.set_parameter(voice, name, value, order.fade, at);
}

}  // namespace

void Engine::set_parameter(std::string_view name, double value, Seconds fade, Frame at) {
  change_parameter(*core_, {}, name, value, fade, at);
}

void Engine::set_parameter(Voice voice, std::string_view name, double value, Seconds fade, Frame at) {
  if (voice) change_parameter(*core_, voice, name, value, fade, at);
}

double Engine::parameter(std::string_view name, Voice voice) const {
  const EngineCore::Lock lock(*core_);
  return core_->designer.parameter(voice, name);
}

void Engine::set_switch(std::string_view name, std::string_view value, Frame at) {
  const EngineCore::Lock lock(*core_);
  core_->designer.set_switch(name, value, at);
}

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

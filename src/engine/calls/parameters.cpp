// Engine: what a game tells its designed sounds.

#include "engine/calls/admission.hpp"

namespace sori {
namespace {

void change_parameter(EngineCore& core, Voice voice, std::string_view name, double value, Seconds fade, Frame at) {
  Order order;
  if (!admit(core, "set_parameter", order, fade, Check()(kParameterRange, value))) return;
  const EngineCore::Lock lock(core);
  core.design_player.set_parameter(voice, name, value, order.fade, at);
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
  return core_->design_player.parameter(voice, name);
}

void Engine::set_switch(std::string_view name, std::string_view value, Frame at) {
  const EngineCore::Lock lock(*core_);
  core_->design_player.set_switch(name, value, at);
}

}  // namespace sori

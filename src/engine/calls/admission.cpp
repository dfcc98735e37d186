#include "engine/calls/admission.hpp"

#include <fmt/core.h>

#include <cmath>

namespace sori {

bool passes(const EngineCore& core, const char* call, const Check& values) {
  if (!values.passed()) core.logger.error(fmt::format("{}: {}", call, values.complaint()));
  return values.passed();
}

bool admit(const EngineCore& core, const char* call, Order& order, Seconds fade, Check values) {
  if (!passes(core, call, values(kFadeRange, fade.count()))) return false;
  order.fade = ramp_length(core, fade);
  return true;
}

Result<> logged(const EngineCore& core, const char* call, Result<> result) {
  if (!result) core.logger.error(fmt::format("{}: {}", call, result.error().message));
  return result;
}

std::int32_t ramp_length(const EngineCore& core, Seconds fade) {
  return fade > kDeclick ? static_cast<std::int32_t>(std::lround(fade.count() * core.config.rate)) : 0;
}

}  // namespace sori

// Engine: the effects on buses.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "bank/problems.hpp"
#include "effects/footprint.hpp"
#include "engine/buses/racks.hpp"
#include "engine/checks.hpp"
#include "engine/core.hpp"
#include "sori/builtin_effects.hpp"

namespace sori {
namespace {

Result<> check_effect(const Effect* effect, const EffectOptions& options) {
  if (effect == nullptr) return fail("the effect is null");
  if (!kFadeRange.holds(options.fade.count())) return fail(kFadeRange.complaint(options.fade.count()));
  const std::span<const Parameter> parameters = effect->parameters();
  if (parameters.size() > kMaxEffectParameters) {
    return fail(fmt::format("it has {} parameters, and the most is {}", parameters.size(), kMaxEffectParameters));
  }
  for (const Parameter& parameter : parameters) {
    const auto wrong = [&](std::string_view cause) {
      return fail(fmt::format("parameter {}: {}", quote(parameter.name), cause));
    };
    const Range range{"its initial value", parameter.min, parameter.max};
    if (!std::isfinite(parameter.max - parameter.min)) return wrong("its range must be finite");
    if (!range.holds(parameter.initial)) return wrong(range.complaint(parameter.initial));
    if (parameter.logarithmic && parameter.min <= 0) return wrong("it is logarithmic, so its min must be above 0");
    if (std::ranges::count(parameters, parameter.name, &Parameter::name) > 1) return wrong("another has the same name");
  }
  return {};
}

// Under the lock. An unknown name is logged.
const Parameter* parameter_of(EngineCore& core, const char* call, const EffectRecord& record, std::string_view name) {
  const std::span<const Parameter> parameters = record.insert().parameters();
  const auto found = std::ranges::find(parameters, name, &Parameter::name);
  if (found != parameters.end()) return &*found;
  core.complain(fmt::format("{}: {} has no parameter {}{}", call, core.racks->effects.describe(record), quote(name),
                            Problems().suggestion(name, parameters, &Parameter::name)));
  return nullptr;
}

std::uint32_t control_of(const EffectRecord& record, const Parameter* parameter) {
  return Insert::kFirstParameter + static_cast<std::uint32_t>(parameter - record.insert().parameters().data());
}

// Under the lock. Null if the effect has gone, or the fade is refused.
EffectRecord* effect_to_change(EngineCore& core, const char* call, EffectId effect, Seconds fade) {
  if (kFadeRange.holds(fade.count())) return core.racks->effects.find(effect);
  core.complain(fmt::format("{}: {}", call, kFadeRange.complaint(fade.count())));
  return nullptr;
}

Ticket switch_effect(EngineCore& core, const char* call, EffectId effect, Insert::Control control, float value,
                     Seconds fade, Frame at) {
  const EngineCore::Lock lock(core);
  EffectRecord* const record = effect_to_change(core, call, effect, fade);
  return record != nullptr ? core.racks->effects.order(*record, control, value, fade, at) : Ticket{};
}

Result<EffectId> add_any_effect(EngineCore& core, Bus bus, std::unique_ptr<Effect> effect, const EffectOptions& options,
                                const BuiltinEffect* builtin, std::size_t footprint) {
  const auto named = [](const Error& error) { return Error{"add_effect: " + error.message}; };
  if (auto valid = check_effect(effect.get(), options); !valid) return fail(named(valid.error()));
  effect->prepare(core.config.rate, core.racks->most_channels());
  const EngineCore::Lock lock(core);
  // An effect that has just gone may have held a side chain that would make a cycle with this one's.
  core.racks->collect();
  return core.racks->effects.add(bus, effect, options, builtin, footprint).map_error(named);
}

}  // namespace

Result<EffectId> Engine::add_effect(Bus bus, std::unique_ptr<Effect> effect, const EffectOptions& options) {
  return add_any_effect(*core_, bus, std::move(effect), options, nullptr, 0);
}

Result<EffectId> Engine::add_effect(Bus bus, const BuiltinEffect& effect, EffectOptions options) {
  const std::size_t footprint = core_->racks->footprint_of(effect);
  const Result<> fits = fx::check_footprint(core_->racks->footprint() + footprint);
  if (!fits) return fail("add_effect: " + fits.error().message);
  auto made = make_effect(effect, core_->config.files.get(), core_->config.codecs);
  if (!made) return fail("add_effect: " + made.error().message);
  if (options.side_chain && !find_effect_type(effect.type)->takes_side_chain) {
    return fail(fmt::format("add_effect: a {} takes no side chain", effect.type));
  }
  if (options.name.empty()) options.name = effect.type;
  return add_any_effect(*core_, bus, std::move(*made), options, &effect, footprint);
}

Ticket Engine::set_effect(EffectId effect, std::string_view parameter, float value, Seconds fade, Frame at) {
  const EngineCore::Lock lock(*core_);
  EffectBook& book = core_->racks->effects;
  EffectRecord* const record = effect_to_change(*core_, "set_effect", effect, fade);
  const Parameter* const known = record != nullptr ? parameter_of(*core_, "set_effect", *record, parameter) : nullptr;
  if (known == nullptr) return {};
  if (value >= known->min && value <= known->max)
    return book.order(*record, control_of(*record, known), value, fade, at);
  core_->complain(fmt::format("set_effect: {}: {} must be from {} to {}, not {}", book.describe(*record), parameter,
                              known->min, known->max, value));
  return {};
}

Ticket Engine::bypass(EffectId effect, Seconds fade, Frame at) {
  return switch_effect(*core_, "bypass", effect, Insert::kEngaged, 0, fade, at);
}

Ticket Engine::engage(EffectId effect, Seconds fade, Frame at) {
  return switch_effect(*core_, "engage", effect, Insert::kEngaged, 1, fade, at);
}

Ticket Engine::remove_effect(EffectId effect, Seconds fade, Frame at) {
  return switch_effect(*core_, "remove_effect", effect, Insert::kRemoved, 1, fade, at);
}

std::vector<EffectId> Engine::effects(Bus bus) const {
  const EngineCore::Lock lock(*core_);
  std::vector<EffectId> handles;
  for (const EffectRecord* record : core_->racks->effects.on(bus)) handles.push_back(record->handle);
  return handles;
}

EffectId Engine::find_effect(Bus bus, std::string_view name) const {
  const EngineCore::Lock lock(*core_);
  for (const EffectRecord* record : core_->racks->effects.on(bus)) {
    if (record->name == name) return record->handle;
  }
  return {};
}

std::optional<EffectInfo> Engine::info(EffectId effect) const {
  const EngineCore::Lock lock(*core_);
  const EffectRecord* const record = core_->racks->effects.find(effect);
  if (record == nullptr) return std::nullopt;
  Insert& insert = record->insert();
  EffectInfo info{record->name, record->bus, record->side_chain, insert.setting(Insert::kEngaged).get() == 0};
  for (const Parameter& parameter : insert.parameters()) {
    info.parameters.push_back({std::string(parameter.name), insert.setting(control_of(*record, &parameter)).get(),
                               parameter.min, parameter.max, parameter.logarithmic});
  }
  return info;
}

EffectActivity Engine::effect_activity() const {
  const ChainNews& news = core_->racks->news;
  return {news.ran_until.load(std::memory_order_acquire), news.sounded_until.load(std::memory_order_relaxed)};
}

float Engine::effect_value(EffectId effect, std::string_view parameter) const {
  const EngineCore::Lock lock(*core_);
  const EffectRecord* const record = core_->racks->effects.find(effect);
  const Parameter* const known = record != nullptr ? parameter_of(*core_, "effect_value", *record, parameter) : nullptr;
  return known != nullptr ? record->insert().setting(control_of(*record, known)).get() : 0;
}

}  // namespace sori

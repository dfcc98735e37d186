// Engine: the settings of the 3D world, its zones, and how it is heard.

#include <fmt/core.h>

#include <algorithm>

#include "engine/calls/admission.hpp"
#include "engine/checks.hpp"
#include "engine/core.hpp"

namespace sori {
namespace {

void set_for_all(EngineCore& core, Verb verb, int value) {
  core.dispatcher.send({.verb = verb, .target = core.groups.master(), .value = static_cast<double>(value)});
}

void use_filters(EngineCore& core, std::shared_ptr<const HrtfFilters> filters) {
  std::deque<WorldBook::SentFilters>& sent = core.world.filters;
  for (; sent.size() > 1 && sent[1].sequence <= core.mixer.taken(); sent.pop_front()) core.discard(sent[0].filters);
  const Command command{.order = {.verb = Verb::kSetFilters, .target = core.groups.master()}, .filters = filters.get()};
  sent.push_back({std::move(filters), core.mixer.push(command)});
  core.mixer.publish();
}

}  // namespace

void Engine::set_listener_count(int count) {
  if (!passes(*core_, "set_listener_count", Check()(kListenerCountRange, count))) return;
  const EngineCore::Lock lock(*core_);
  set_for_all(*core_, Verb::kSetListeners, count);
}

void Engine::set_space(const Space& space) {
  if (!passes(*core_, "set_space", check(space))) return;
  const EngineCore::Lock lock(*core_);
  core_->world.space = space;
  core_->dispatcher.send_urgent({.order = {.verb = Verb::kSetSpace, .target = core_->groups.master()}, .space = space});
}

Space Engine::space() const {
  const EngineCore::Lock lock(*core_);
  return core_->world.space;
}

void Engine::set_speakers(Speakers speakers) {
  if (!passes(*core_, "set_speakers", Check()(kSpeakersRange, static_cast<int>(speakers)))) return;
  const EngineCore::Lock lock(*core_);
  core_->world.speakers = speakers;
  set_for_all(*core_, Verb::kSetSpeakers, static_cast<int>(speakers));
}

Speakers Engine::speakers() const {
  const EngineCore::Lock lock(*core_);
  return core_->world.speakers;
}

void Engine::set_hrtf(bool on) {
  const EngineCore::Lock lock(*core_);
  if (on && core_->world.filters.empty()) use_filters(*core_, builtin_hrtf(rate()));
  core_->world.hrtf = on;
  set_for_all(*core_, Verb::kSetHrtf, on ? 1 : 0);
}

bool Engine::hrtf() const {
  const EngineCore::Lock lock(*core_);
  return core_->world.hrtf;
}

Result<> Engine::load_hrtf(std::string_view sofa_path) {
  Result<std::shared_ptr<const HrtfFilters>> filters;
  if (sofa_path.empty()) {
    filters = builtin_hrtf(rate());
  } else {
    const auto file = core_->config.files->open(sofa_path);
    if (!file) return fail(fmt::format("{}: {}", sofa_path, file.error().message));
    filters = read_hrtf(**file, sofa_path, rate());
  }
  if (!filters) return fail(filters.error());
  std::string file = sofa_path.empty() ? "" : core_->config.files->canonical(sofa_path);
  const EngineCore::Lock lock(*core_);
  core_->world.sofa_file = std::move(file);
  use_filters(*core_, std::move(*filters));
  return {};
}

Result<Zone> Engine::add_zone(const ZoneShape& shape) {
  if (const Check values = check(shape); !values.passed()) return fail("zone: " + values.complaint());
  const EngineCore::Lock lock(*core_);
  WorldBook& world = core_->world;
  const auto place = std::ranges::find(world.zones, 0U);
  if (place == world.zones.end()) return fail(fmt::format("zone: there can be at most {}", kMaxZones));
  if (const Result<> made = core_->routing.make_strip(shape.send.to); !made)
    return fail("zone: " + made.error().message);
  const Zone zone{static_cast<std::uint32_t>(place - world.zones.begin()), *place = world.zone_generations.next()};
  core_->dispatcher.send_urgent(
      {.order = {.verb = Verb::kSetZone, .target = core_->groups.master(), .other = zone.index}, .zone = shape});
  return zone;
}

void Engine::remove(Zone zone) {
  const EngineCore::Lock lock(*core_);
  if (!zone || zone.index >= kMaxZones || core_->world.zones[zone.index] != zone.generation) return;
  core_->world.zones[zone.index] = 0;
  core_->dispatcher.send_urgent(
      {.order = {.verb = Verb::kSetZone, .target = core_->groups.master(), .other = zone.index},
       .zone = {.send = {.level = 0}}});
}

}  // namespace sori

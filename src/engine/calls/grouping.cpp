// Engine: buses and tags.

#include <fmt/core.h>

#include "engine/core.hpp"

namespace sori {
namespace {

void set_member(EngineCore& core, Tag tag, Sound sound, bool member) {
  const EngineCore::Lock lock(core);
  const Result<std::uint32_t> link = core.groups.set_member(tag, sound, member);
  if (!link) return core.complain(fmt::format("tag \"{}\": {}", core.groups[tag.index].name, link.error().message));
  if (*link != kNoIndex)
    core.dispatcher.send({.verb = member ? Verb::kLink : Verb::kUnlink, .target = sound, .other = *link});
}

}  // namespace

Bus Engine::bus(std::string_view name) const {
  const Bus found = find_bus(name);
  if (!found) core_->logger.error(fmt::format("no bus named \"{}\"", name));
  return found;
}

Bus Engine::find_bus(std::string_view name) const {
  const EngineCore::Lock lock(*core_);
  return core_->groups.find_bus(name);
}

Result<Bus> Engine::add_bus(std::string_view name, Bus parent) {
  const EngineCore::Lock lock(*core_);
  return core_->groups.add_bus(name, parent);
}

Tag Engine::tag(std::string_view name) {
  const EngineCore::Lock lock(*core_);
  const Tag tag = core_->groups.tag(name);
  if (!tag) core_->complain(GroupBook::no_room_for(fmt::format("tag \"{}\"", name)));
  return tag;
}

void Engine::add_to_tag(Tag tag, Sound sound) { set_member(*core_, tag, sound, true); }

void Engine::remove_from_tag(Tag tag, Sound sound) { set_member(*core_, tag, sound, false); }

void Engine::clear(Tag tag) {
  const Batch together = batch();
  for (const Sound sound : sounds(tag)) remove_from_tag(tag, sound);
}

std::vector<Sound> Engine::sounds(Tag tag) const {
  const EngineCore::Lock lock(*core_);
  std::vector<Sound> sounds;
  if (const GroupRecord* const record = core_->groups.find(tag)) {
    for (const auto& [joined, sound] : record->members) sounds.push_back(sound);
  }
  return sounds;
}

}  // namespace sori

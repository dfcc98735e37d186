#include "engine/recording/names.hpp"

#include <fmt/core.h>

#include <utility>

#include "bank/json/text.hpp"
#include "base/paths.hpp"
#include "engine/core.hpp"

namespace sori {

RecordedNames::RecordedNames(EngineCore& core) : core_(core) {
  for (const auto& [name, bus] : core.groups.buses()) add_group(bus);
  for (int i = 0; i < kMaxListeners; ++i)
    groups_[core.groups.listener(i).index] = {unique(fmt::format("listener:{}", i))};
}

std::string RecordedNames::unique(std::string_view wanted) {
  std::string name = json_string(wanted);
  for (std::size_t number = taken_.size(); !taken_.insert(name).second; ++number) {
    name = json_string(fmt::format("{}#{}", wanted, number));
  }
  return name;
}

void RecordedNames::add_group(Target handle) {
  const std::uint32_t index = handle.index;
  const GroupRecord& group = core_.groups[index];
  std::string name = "emitter";
  if (group.kind == Group::Kind::kBus) name = "bus:" + group.name;
  if (group.kind == Group::Kind::kTag) name = "tag:" + group.name;
  if (group.kind == Group::Kind::kSound) {
    name = "sound:";
    if (const SoundRecord* const sound = core_.library.find({index, group.generation})) {
      name += sound->id.empty() ? file_name_of(sound->file.path) : sound->id;
    }
  }
  const NamedGroup former = std::exchange(groups_[index], {unique(name), handle.generation});
  if (former.generation != 0) former_groups_[key_of(Sound{index, former.generation})] = former.name;
}

std::string RecordedNames::of(Target target) const {
  if (!target.is_voice) {
    const auto former = former_groups_.find(key_of(target));
    return former != former_groups_.end() ? former->second : of_group(target.index);
  }
  const auto found = voice_numbers_.find(key_of(target));
  return found != voice_numbers_.end() ? fmt::format("\"voice:{}\"", found->second) : "";
}

std::string RecordedNames::of_file(const std::string& path, const RecordedClip& clip) {
  std::string& name = files_[{path, clip}];
  if (name.empty()) name = unique(file_name_of(path));
  return name;
}

}  // namespace sori

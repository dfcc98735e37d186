#include "engine/group_book.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/builtin_buses.hpp"

namespace sori {
namespace {

std::uint32_t take_last(std::vector<std::uint32_t>& list) {
  const std::uint32_t last = list.back();
  list.pop_back();
  return last;
}

}  // namespace

GroupBook::GroupBook(Mixer& mixer) : mixer_(mixer) {
  master_ = add_named_bus(kBuiltinBusNames[kMasterBus], Verb::kMakeBus, kNoIndex);
  for (int bus = kMasterBus + 1; bus < std::ssize(kBuiltinBusNames); ++bus) {
    add_named_bus(kBuiltinBusNames[bus], bus == kMusicBus ? Verb::kMakeMusicBus : Verb::kMakeBus, master_.index);
  }
  sfx_ = find_bus(kBuiltinBusNames[kSfxBus]);
  for (Listener& listener : listeners_) {
    const Target made = add(Verb::kMakeListener, Group::Kind::kListener, kNoIndex);
    listener = {made.index, made.generation};
  }
}

// Making something is never held back by a batch or a full queue, since later commands name it.
void GroupBook::send(const Order& order) {
  mixer_.grow_groups(static_cast<std::uint32_t>(records_.size()), links_);
  mixer_.push({order});
  mixer_.publish();
}

Target GroupBook::add(Verb verb, Group::Kind kind, std::uint32_t parent, Vec3 position) {
  if (free_groups_.empty()) {
    if (records_.size() == kMaxGroups) return {};
    free_groups_.push_back(static_cast<std::uint32_t>(records_.size()));
    records_.emplace_back();
  }
  const Target target = Sound{take_last(free_groups_), generations_.next()};
  records_[target.index] = {.generation = target.generation, .kind = kind, .parent = parent};
  if (kind == Group::Kind::kEmitter || kind == Group::Kind::kListener) mixer_.open_position(target, true);
  send({.verb = verb, .target = target, .other = parent, .vector = position});
  return target;
}

Bus GroupBook::add_named_bus(std::string_view name, Verb verb, std::uint32_t parent) {
  const Target made = add(verb, Group::Kind::kBus, parent);
  const Bus bus{made.index, made.generation};
  if (!bus) return bus;
  buses_.emplace(name, bus);
  records_[bus.index].name = name;
  return bus;
}

Bus GroupBook::find_bus(std::string_view name) const {
  const auto found = buses_.find(name);
  return found != buses_.end() ? found->second : Bus{};
}

Result<Bus> GroupBook::add_bus(std::string_view name, Bus parent) {
  if (name.empty()) return fail("a bus needs a name");
  if (const Bus known = find_bus(name)) {
    if (!parent || records_[known.index].parent == parent.index) return known;
    return fail(fmt::format("bus \"{}\" exists already, under another parent", name));
  }
  if (!parent) parent = master_;
  if (find(parent) == nullptr) return fail(fmt::format("bus \"{}\": its parent is not a bus of this engine", name));
  int depth = 0;
  for_each_above(kNoIndex, parent.index, [&](const Intent&) { ++depth; });
  if (depth > kMaxBusDepth) return fail(fmt::format("bus \"{}\": buses nest at most {} deep", name, kMaxBusDepth));
  if (const Bus bus = add_named_bus(name, Verb::kMakeBus, parent.index)) return bus;
  return fail(no_room_for(fmt::format("bus \"{}\"", name)));
}

std::string GroupBook::no_room_for(std::string_view what) {
  return fmt::format("{}: an engine has at most {} sounds, tags, buses and emitters", what, kMaxGroups);
}

Tag GroupBook::tag(std::string_view name) {
  if (const auto found = tags_.find(name); found != tags_.end()) return found->second;
  const Target made = add(Verb::kMakeTag, Group::Kind::kTag, kNoIndex);
  const Tag tag{made.index, made.generation};
  if (tag) records_[tag.index].name = tags_.emplace(name, tag).first->first;
  return tag;
}

Sound GroupBook::add_sound() {
  const Target made = add(Verb::kMakeSound, Group::Kind::kSound, kNoIndex);
  return {made.index, made.generation};
}

Emitter GroupBook::add_emitter(Vec3 position) {
  const Target made = add(Verb::kMakeEmitter, Group::Kind::kEmitter, kNoIndex, position);
  if (made.generation != 0) records_[made.index].users = 1;
  return {made.index, made.generation};
}

void GroupBook::close_sound(Sound sound) {
  GroupRecord& record = records_[sound.index];
  record.generation = 0;
  for (const GroupRecord::Link& link : record.links) records_[link.tag].members.erase(link.joined);
}

void GroupBook::free(std::uint32_t index) {
  for (const GroupRecord::Link& link : records_[index].links) free_links_.push_back(link.index);
  records_[index] = {};
  free_groups_.push_back(index);
}

Result<std::uint32_t> GroupBook::set_member(Tag tag, Sound sound, bool member) {
  if (find(tag) == nullptr || find(sound) == nullptr) return kNoIndex;
  std::vector<GroupRecord::Link>& links = records_[sound.index].links;
  auto link = std::ranges::find(links, tag.index, &GroupRecord::Link::tag);
  if (member == (link != links.end() && link->joined != 0)) return kNoIndex;
  if (member && std::ranges::count_if(links, &GroupRecord::Link::joined) == kMaxTagsPerSound) {
    return fail(fmt::format("a sound can be in at most {} tags", kMaxTagsPerSound));
  }
  if (link == links.end()) {
    if (free_links_.empty() && links_ == kMaxLinks) {
      return fail(fmt::format("an engine has at most {} pairs of a sound and a tag", kMaxLinks));
    }
    link = links.insert(link, {tag.index, free_links_.empty() ? links_++ : take_last(free_links_), 0});
    send({.verb = Verb::kMakeLink, .target = sound, .value = static_cast<double>(tag.index), .other = link->index});
  }
  std::map<std::uint64_t, Sound>& members = records_[tag.index].members;
  members.erase(link->joined);
  link->joined = member ? ++joinings_ : 0;
  if (member) members.emplace(link->joined, sound);
  return link->index;
}

}  // namespace sori

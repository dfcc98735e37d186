#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string_view>
#include <vector>

#include "base/generation.hpp"
#include "base/name_map.hpp"
#include "engine/commands/intent.hpp"
#include "mixer/mixer.hpp"

namespace sori {

inline constexpr int kMaxBusDepth = 32;

/// The callers' side of a sound, a tag, a bus, an emitter or a listener.
struct GroupRecord {
  /// Made the first time that a sound joins a tag, and kept for as long as the sound is.
  struct Link {
    std::uint32_t tag;
    std::uint32_t index;
    /// When it joined, or 0 if it has left.
    std::uint64_t joined;
  };

  Intent intent;
  /// 0 once a sound has been unloaded.
  std::uint32_t generation = 0;
  Group::Kind kind = Group::Kind::kSound;
  std::uint32_t parent = kNoIndex;
  /// A bus's or a tag's.
  std::string name;
  /// An emitter's voices, and one more until it is removed.
  int users = 0;
  /// A sound's tags.
  std::vector<Link> links;
  /// A tag's sounds, in the order that they joined.
  std::map<std::uint64_t, Sound> members;
};

/// Hands out the handles of sounds, tags and buses, and knows how they hang together.
class GroupBook {
 public:
  explicit GroupBook(Mixer& mixer);

  GroupRecord& operator[](std::uint32_t index) { return records_[index]; }
  GroupRecord* find(Target group) {
    const bool known = group.index < records_.size() && group.generation != 0;
    return known && records_[group.index].generation == group.generation ? &records_[group.index] : nullptr;
  }

  Bus master() const { return master_; }
  /// Where a voice plays that asks for this bus.
  Bus bus_or_sfx(Bus bus) { return find(bus) != nullptr ? bus : sfx_; }
  bool is_bus(Bus bus) {
    const GroupRecord* const record = find(bus);
    return record != nullptr && record->kind == Group::Kind::kBus;
  }
  Listener listener(int index) const { return listeners_[index]; }
  const std::string& name_of(Bus bus) const { return records_[bus.index].name; }
  const NameMap<Bus>& buses() const { return buses_; }
  const NameMap<Tag>& tags() const { return tags_; }
  Bus find_bus(std::string_view name) const;
  Result<Bus> add_bus(std::string_view name, Bus parent);

  // These give an empty handle past kMaxGroups.
  Tag tag(std::string_view name);
  Sound add_sound();
  Emitter add_emitter(Vec3 position);
  /// The message for that. `what` is the thing that was refused.
  static std::string no_room_for(std::string_view what);

  /// Makes the handle stale and takes the sound out of its tags.
  void close_sound(Sound sound);
  /// Frees the place of a closed sound or emitter, once its last voice has gone.
  void free(std::uint32_t index);

  /// Puts a sound in a tag or takes it out. Returns the link that the mixer must switch, or kNoIndex for no change.
  Result<std::uint32_t> set_member(Tag tag, Sound sound, bool member);

  /// Visits the intent of a sound and of its tags, unless `sound` is kNoIndex, and of a bus and those above it.
  template <class Visit>
  void for_each_above(std::uint32_t sound, std::uint32_t bus, Visit&& visit) const {
    if (sound != kNoIndex) {
      visit(records_[sound].intent);
      for (const GroupRecord::Link& link : records_[sound].links) {
        if (link.joined != 0) visit(records_[link.tag].intent);
      }
    }
    for (; bus != kNoIndex; bus = records_[bus].parent) visit(records_[bus].intent);
  }

 private:
  Target add(Verb verb, Group::Kind kind, std::uint32_t parent, Vec3 position = {});
  Bus add_named_bus(std::string_view name, Verb verb, std::uint32_t parent);
  void send(const Order& order);

  Mixer& mixer_;
  std::vector<GroupRecord> records_;
  std::vector<std::uint32_t> free_groups_;
  std::vector<std::uint32_t> free_links_;
  std::uint32_t links_ = 0;
  std::uint64_t joinings_ = 0;
  Generations generations_;
  NameMap<Bus> buses_;
  NameMap<Tag> tags_;
  Bus master_;
  Bus sfx_;
  std::array<Listener, kMaxListeners> listeners_;
};

}  // namespace sori

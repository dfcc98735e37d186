#pragma once

#include <cstdint>

#include "base/paged_array.hpp"
#include "base/ramp.hpp"
#include "mixer/command.hpp"

namespace sori {

/// How many sounds, tags and buses there can be at once, and how many pairs of a sound and a tag.
inline constexpr std::uint32_t kMaxGroups = 1 << 20;
inline constexpr std::uint32_t kMaxLinks = 1 << 22;

/// What a voice has, and what a sound, a tag or a bus has for all its voices.
struct Controls {
  Ramp volume;
  Ramp mute;
  bool paused = false;

  /// Whether the verb is one that changes these.
  static bool takes(Verb verb);
  void apply(const Order& order, Frame now);
};

/// A sound, a tag or a bus.
struct Group {
  enum class Kind : std::uint8_t { kSound, kTag, kBus };

  Controls controls;
  /// 0 once a sound has been unloaded.
  std::uint32_t generation = 0;
  std::uint32_t parent = kNoIndex;
  std::uint32_t first_link = kNoIndex;
  std::uint32_t first_voice = kNoIndex;
  Kind kind = Kind::kSound;
  bool music = false;
};

/// The groups, and which of them a voice is under: its sound, that sound's tags, its bus and the buses above.
/// Their gains are folded into each voice's own, so a bus costs nothing to mix.
class Groups {
 public:
  void grow_to(std::uint32_t groups, std::uint32_t links);

  Group& operator[](std::uint32_t index) { return groups_[index]; }
  const Group& operator[](std::uint32_t index) const { return groups_[index]; }

  /// Carries out the verbs that make groups and links. False for any other.
  bool make(const Order& order);
  void set_linked(std::uint32_t link, bool linked) { links_[link].active = linked; }

  template <class Visit>
  void for_each_bus(std::uint32_t bus, Visit&& visit) const {
    for (; bus != kNoIndex; bus = groups_[bus].parent) visit(groups_[bus]);
  }

  template <class Visit>
  void for_each_above(std::uint32_t sound, std::uint32_t bus, Visit&& visit) const {
    visit(groups_[sound]);
    for (std::uint32_t link = groups_[sound].first_link; link != kNoIndex; link = links_[link].next) {
      if (links_[link].active) visit(groups_[links_[link].tag]);
    }
    for_each_bus(bus, visit);
  }

  bool is_above(const Group& group, std::uint32_t sound, std::uint32_t bus) const;

 private:
  struct Link {
    std::uint32_t tag = kNoIndex;
    std::uint32_t next = kNoIndex;
    bool active = false;
  };

  PagedArray<Group> groups_{kMaxGroups};
  PagedArray<Link> links_{kMaxLinks};
};

}  // namespace sori

#pragma once

#include <cstdint>

#include "base/instance_limit.hpp"
#include "base/paged_array.hpp"
#include "base/ramp.hpp"
#include "mixer/command.hpp"

namespace sori {

/// The most sounds, tags, buses and emitters at once, and the most sends, or pairs of a sound and a tag.
inline constexpr std::uint32_t kMaxGroups = 1 << 20;
inline constexpr std::uint32_t kMaxLinks = 1 << 22;

/// What a voice has, and what a sound, a tag or a bus has for all its voices.
struct Controls {
  Ramp volume;
  Ramp mute;
  std::uint32_t first_send = kNoIndex;
  bool paused = false;

  float gain_at(Frame frame) const { return volume.at(frame) * mute.at(frame); }
  /// What it is heading for.
  float final_gain() const { return volume.target * mute.target; }

  /// Whether the verb is one that changes these.
  static bool takes(Verb verb);
  void apply(const Order& order, Frame now);
};

struct Strip;

/// One of a list of sends.
struct SendNode {
  Ramp level{0};
  std::uint32_t to = kNoIndex;
  std::uint32_t next = kNoIndex;
};

/// A sound, a tag, a bus, an emitter or a listener.
struct Group {
  enum class Kind : std::uint8_t { kSound, kTag, kBus, kEmitter, kListener };

  Controls controls;
  /// 0 once a sound has been unloaded.
  std::uint32_t generation = 0;
  std::uint32_t parent = kNoIndex;
  std::uint32_t first_link = kNoIndex;
  std::uint32_t first_voice = kNoIndex;
  Strip* strip = nullptr;
  /// When a sound's cooldown is over.
  Frame cool_at = 0;
  /// With a limit: the plays that count towards it, those that stand in its line, and the next bus that has one.
  InstanceLimit limit;
  int instances = 0;
  std::uint32_t first_in_line = kNoIndex;
  std::uint32_t last_in_line = kNoIndex;
  /// An emitter's triggers that have joined other voices.
  std::uint32_t first_guest = kNoIndex;
  Group* next_limited = nullptr;
  float occlusion = 0;
  Kind kind = Kind::kSound;
  std::uint8_t depth = 0;
  bool music = false;
  /// An emitter that the game has removed. Nothing can stop a loop or lift a pause through it any more.
  bool removed = false;
  /// What ducking and snapshots make of a bus.
  Ramp duck;
  Ramp trim;

  float bus_gain_at(Frame frame) const { return controls.gain_at(frame) * duck.at(frame) * trim.at(frame); }
  template <class Visit>
  void for_each_gain(Visit&& visit) const {
    visit(controls.volume);
    visit(controls.mute);
    if (kind != Kind::kBus) return;
    visit(duck);
    visit(trim);
  }
};

/// The groups, and which of them a voice is under: its sound, that sound's tags, its emitter, its bus and the buses
/// above. Their gains are folded into each voice's own, so a bus costs nothing to mix.
class Groups {
 public:
  void grow_to(std::uint32_t groups, std::uint32_t links);
  void grow_sends(std::uint32_t count) { sends_.grow_to(count); }

  Group& operator[](std::uint32_t index) { return groups_[index]; }
  const Group& operator[](std::uint32_t index) const { return groups_[index]; }

  /// Carries out the verbs that make groups and links. False for any other.
  bool make(const Order& order);
  void set_linked(std::uint32_t link, bool linked) { links_[link].active = linked; }

  SendNode& send(std::uint32_t index) { return sends_[index]; }
  const SendNode& send(std::uint32_t index) const { return sends_[index]; }

  /// The strip that takes what is played on this bus: its own, or the nearest above.
  Strip* strip_for(std::uint32_t bus) const {
    while (groups_[bus].strip == nullptr) bus = groups_[bus].parent;
    return groups_[bus].strip;
  }

  /// The gain of `from` and the buses above it, short of those that sound sent to `to` will pass through anyway.
  float gain_between(std::uint32_t from, std::uint32_t to, Frame frame) const;

  template <class Visit>
  void for_each_bus(std::uint32_t bus, Visit&& visit) const {
    for (; bus != kNoIndex; bus = groups_[bus].parent) visit(groups_[bus]);
  }

  /// All but the buses.
  template <class Visit>
  void for_each_owner(const Family& family, Visit&& visit) const {
    if (family.emitter != kNoIndex) visit(groups_[family.emitter]);
    visit(groups_[family.sound]);
    for (std::uint32_t link = groups_[family.sound].first_link; link != kNoIndex; link = links_[link].next) {
      if (links_[link].active) visit(groups_[links_[link].tag]);
    }
  }

  template <class Visit>
  void for_each_above(const Family& family, Visit&& visit) const {
    for_each_owner(family, visit);
    for_each_bus(family.bus, visit);
  }

  bool is_above(const Group& group, const Family& family) const;

 private:
  struct Link {
    std::uint32_t tag = kNoIndex;
    std::uint32_t next = kNoIndex;
    bool active = false;
  };

  PagedArray<Group> groups_{kMaxGroups};
  PagedArray<Link> links_{kMaxLinks};
  PagedArray<SendNode> sends_{kMaxLinks};
};

}  // namespace sori

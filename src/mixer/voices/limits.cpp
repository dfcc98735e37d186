// Instance limits. They are ruled on here, on the play's own frame, since only the mixer knows who is still playing.
//
// Each group with a limit keeps count of the plays under it. A play also stands in a line at its sound and at the
// nearest bus with a limit, behind those of a higher priority and the newer of its own. So who gives way is at the end
// of a line, and a play costs the same however many voices there are. Only "quietest" has to look along the line.

#include <algorithm>
#include <functional>
#include <tuple>
#include <utility>

#include "mixer/voices/voices.hpp"

namespace sori {

void Voices::set_limit(Group& group, InstanceLimit limit) {
  if ((group.limit.most > 0) == (limit.most > 0)) {
    group.limit = limit;
    return;
  }
  has_limits_ = true;
  gather_members(group, false);
  std::ranges::sort(members_, std::greater(), [&](std::uint32_t index) { return births_ - voices_[index].birth; });
  for (const std::uint32_t index : members_) count_instance(voices_[index], -1);
  group.limit = limit;
  for (const std::uint32_t index : members_) count_instance(voices_[index], 1);
  if (group.kind != Group::Kind::kBus) return;

  if (limit.most > 0) {
    group.next_limited = std::exchange(first_limited_bus_, &group);
    return;
  }
  Group** link = &first_limited_bus_;
  while (*link != &group) link = &(*link)->next_limited;
  *link = group.next_limited;
}

void Voices::count_instance(const Playback& voice, int change) {
  if (!has_limits_ || voice.stopping || voice.is_follower()) return;
  const std::uint32_t index = voice.handle.index;
  const auto place = [&](const Playback& of) { return std::pair(of.priority, ~(births_ - of.birth)); };
  const auto line_up = [&](Group& group, Chains& lines) {
    if (change < 0) {
      if (group.last_in_line == index) group.last_in_line = lines.previous(index);
      return lines.remove(group.first_in_line, index);
    }
    std::uint32_t ahead = group.last_in_line;
    if (ahead != kNoIndex && place(voices_[ahead]) < place(voice)) {
      ahead = kNoIndex;
      for (auto other = group.first_in_line; place(voice) < place(voices_[other]); other = lines.next(other))
        ahead = other;
    }
    ahead == kNoIndex ? lines.push_front(group.first_in_line, index) : lines.insert_after(ahead, index);
    if (ahead == group.last_in_line) group.last_in_line = index;
  };

  if (Group& sound = groups_[voice.family.sound]; sound.limit.most > 0) {
    sound.instances += change;
    line_up(sound, sound_lines_);
  }
  bool is_nearest = true;
  for (std::uint32_t bus = voice.family.bus; bus != kNoIndex; bus = groups_[bus].parent) {
    if (groups_[bus].limit.most == 0) continue;
    groups_[bus].instances += change;
    if (std::exchange(is_nearest, false)) line_up(groups_[bus], bus_lines_);
  }
}

float Voices::loudness_of(const Playback& voice) {
  if (voice.anchor != Anchor::kNowhere) positions_.follow(voice, now_);
  float loudest_layer = voice.role != nullptr ? 0 : 1;
  for (const LayerRole* role = voice.role; role != nullptr;
       role = role->next != kNoIndex ? voices_[role->next].role : nullptr)
    loudest_layer = std::max(loudest_layer, role->trim.target);
  float gain = loudest_layer * voice.controls.final_gain() * positions_.gain(voice, now_);
  groups_.for_each_above(voice.family, [&](const Group& above) { gain *= above.controls.gain_at(now_); });
  return gain;
}

// Null if the group has room. Otherwise the voice that gives way, which may be the newcomer.
Playback* Voices::weakest_in(const Group& group, Playback& newcomer) {
  const InstanceLimit limit = group.limit;
  if (limit.most == 0 || group.instances < limit.most) return nullptr;
  const auto standing = [&](const Playback& voice) {
    const bool is_new = &voice == &newcomer;
    const std::int64_t age = is_new ? 0 : births_ - voice.birth;
    const float spared = limit.steal == Steal::kNone && !is_new ? 1 : 0;
    return std::tuple(voice.priority, limit.steal == Steal::kQuietest ? loudness_of(voice) : spared, -age);
  };

  Playback* weakest = &newcomer;
  auto lowest = standing(newcomer);
  const auto look_along = [&](const Group& owner, const Chains& lines) {
    for (auto index = owner.last_in_line; index != kNoIndex; index = lines.previous(index)) {
      Playback& voice = voices_[index];
      if (voice.priority > weakest->priority) return;
      if (const auto own = standing(voice); own < lowest) {
        lowest = own;
        weakest = &voice;
      }
      if (limit.steal != Steal::kQuietest) return;
    }
  };
  if (group.kind != Group::Kind::kBus) {
    look_along(group, sound_lines_);
    return weakest;
  }
  for (const Group* bus = first_limited_bus_; bus != nullptr; bus = bus->next_limited) {
    const bool is_under = bus->last_in_line != kNoIndex && bus->depth >= group.depth &&
                          groups_.is_above(group, voices_[bus->last_in_line].family);
    if (is_under) look_along(*bus, bus_lines_);
  }
  return weakest;
}

// Nobody is cut short for a voice that another limit then refuses.
bool Voices::make_room(Playback& voice) {
  // One that gives way makes room on all the buses above it, so there are two at most: the sound's and a bus's.
  std::array<Playback*, 2> leaving{};
  std::size_t count = 0;
  bool refused = false;
  const auto ask = [&](const Group& group) {
    if (refused || group.limit.most == 0) return;
    const auto is_under = [&](const Playback* other) { return groups_.is_above(group, other->family); };
    if (std::ranges::any_of(std::span(leaving).first(count), is_under)) return;
    Playback* const weakest = weakest_in(group, voice);
    refused = weakest == &voice;
    if (weakest != nullptr) leaving.at(count++) = weakest;
  };
  ask(groups_[voice.family.sound]);
  groups_.for_each_bus(voice.family.bus, ask);
  if (refused) return false;
  for (Playback* const other : std::span(leaving).first(count)) end(*other, EndReason::kLimited);
  return true;
}

}  // namespace sori

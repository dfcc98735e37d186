#include "mixer/groups.hpp"

#include <algorithm>

#include "sori/voice.hpp"

namespace sori {

bool Controls::takes(Verb verb) {
  return verb == Verb::kPause || verb == Verb::kResume || verb == Verb::kMute || verb == Verb::kUnmute ||
         verb == Verb::kSetVolume || verb == Verb::kMultiplyVolume;
}

void Controls::apply(const Order& order, Frame now) {
  const auto value = static_cast<float>(order.value);
  switch (order.verb) {
    case Verb::kPause:
    case Verb::kResume:
      paused = order.verb == Verb::kPause;
      break;
    case Verb::kMute:
    case Verb::kUnmute:
      mute.go(now, order.verb == Verb::kMute ? 0 : 1, order.fade);
      break;
    case Verb::kSetVolume:
      volume.go(now, value, order.fade);
      break;
    case Verb::kMultiplyVolume:
      volume.go(now, std::min(volume.target * value, kMaxVolume), order.fade);
      break;
    default:
      break;
  }
}

void Groups::grow_to(std::uint32_t groups, std::uint32_t links) {
  groups_.grow_to(groups);
  links_.grow_to(links);
}

bool Groups::make(const Order& order) {
  Group& group = groups_[order.target.index];
  const std::uint32_t generation = order.target.generation;
  switch (order.verb) {
    case Verb::kMakeSound:
      group = {.generation = generation, .kind = Group::Kind::kSound};
      return true;
    case Verb::kMakeTag:
      group = {.generation = generation, .kind = Group::Kind::kTag};
      return true;
    case Verb::kMakeEmitter:
      group = {.generation = generation, .kind = Group::Kind::kEmitter};
      return true;
    case Verb::kMakeListener:
      group = {.generation = generation, .kind = Group::Kind::kListener};
      return true;
    case Verb::kMakeBus:
    case Verb::kMakeMusicBus:
      group = {.generation = generation, .parent = order.other, .kind = Group::Kind::kBus};
      if (order.other != kNoIndex) group.depth = static_cast<std::uint8_t>(groups_[order.other].depth + 1);
      group.music = order.verb == Verb::kMakeMusicBus || (order.other != kNoIndex && groups_[order.other].music);
      return true;
    case Verb::kForget:
      group.generation = 0;
      return true;
    case Verb::kMakeLink:
      links_[order.other] = {static_cast<std::uint32_t>(order.value), group.first_link};
      group.first_link = order.other;
      return true;
    default:
      return false;
  }
}

float Groups::gain_between(std::uint32_t from, std::uint32_t to, Frame frame) const {
  float gain = 1;
  while (from != to) {
    if (to != kNoIndex && groups_[to].depth > groups_[from].depth) {
      to = groups_[to].parent;
    } else {
      gain = std::min(gain * groups_[from].bus_gain_at(frame), kMaxVolume);
      from = groups_[from].parent;
    }
  }
  return gain;
}

bool Groups::is_above(const Group& group, const Family& family) const {
  bool found = false;
  for_each_above(family, [&](const Group& above) { found = found || &above == &group; });
  return found;
}

}  // namespace sori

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
    case Verb::kMakeBus:
    case Verb::kMakeMusicBus:
      group = {.generation = generation, .parent = order.other, .kind = Group::Kind::kBus};
      group.music = order.verb == Verb::kMakeMusicBus || (order.other != kNoIndex && groups_[order.other].music);
      return true;
    case Verb::kMakeLink:
      links_[order.other] = {static_cast<std::uint32_t>(order.value), group.first_link};
      group.first_link = order.other;
      return true;
    default:
      return false;
  }
}

bool Groups::is_above(const Group& group, std::uint32_t sound, std::uint32_t bus) const {
  bool found = false;
  for_each_above(sound, bus, [&](const Group& above) { found = found || &above == &group; });
  return found;
}

}  // namespace sori

// Instance limits. They are ruled on here, on the play's own frame, since only the mixer knows who is still playing.

#include <tuple>

#include "mixer/voices.hpp"

namespace sori {

// Null if the group has room. Otherwise the voice that gives way, which may be the newcomer.
Playback* Voices::weakest_in(const Group& group, Playback& newcomer) {
  const InstanceLimit limit = group.limit;
  if (limit.most == 0) return nullptr;
  const auto standing = [&](const Playback& voice) {
    const bool is_new = &voice == &newcomer;
    const std::int64_t age = is_new ? 0 : births_ - voice.birth;
    float worth = limit.steal == Steal::kNone && !is_new ? 1 : 0;
    if (limit.steal == Steal::kQuietest) {
      if (voice.anchor != Anchor::kNowhere) bodies_.follow(voice, now_);
      worth = voice.controls.volume.target * voice.controls.mute.target * bodies_.gain(voice, now_);
      groups_.for_each_above(voice.family, [&](const Group& above) { worth *= above.controls.gain_at(now_); });
    }
    return std::tuple(voice.priority, worth, -age);
  };

  int count = 0;
  Playback* weakest = &newcomer;
  auto lowest = standing(newcomer);
  gather_members(group, false);
  for (const std::uint32_t index : members_) {
    Playback& voice = voices_[index];
    if (voice.stopping || voice.is_follower()) continue;
    ++count;
    if (const auto own = standing(voice); own < lowest) {
      lowest = own;
      weakest = &voice;
    }
  }
  return count < limit.most ? nullptr : weakest;
}

// Nobody is cut short for a voice that another limit then refuses.
bool Voices::make_room(Playback& voice) {
  const auto for_each_group = [&](auto&& visit) {
    visit(groups_[voice.family.sound]);
    groups_.for_each_bus(voice.family.bus, visit);
  };
  // A copy that gives way to its own sound's limit makes room on its buses too.
  const Playback* const replaced = weakest_in(groups_[voice.family.sound], voice);
  bool refused = replaced == &voice;
  groups_.for_each_bus(voice.family.bus, [&](const Group& bus) {
    refused = refused || (!(replaced && groups_.is_above(bus, replaced->family)) && weakest_in(bus, voice) == &voice);
  });
  if (refused) return false;
  for_each_group([&](const Group& group) {
    Playback* const weakest = weakest_in(group, voice);
    if (weakest != nullptr && weakest != &voice) end(*weakest, EndReason::kLimited);
  });
  return true;
}

}  // namespace sori

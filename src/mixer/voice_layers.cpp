// How the layers of a designed sound start, take orders and end as one.

#include <algorithm>

#include "mixer/voices.hpp"

namespace sori {

void Voices::play(Playback& voice) {
  if (voice.role == nullptr && !has_limits_) return start(voice);
  if (voice.is_follower()) return;
  Group& sound = groups_[voice.family.sound];
  if (sound.generation == 0) return end(voice, EndReason::kStopped);
  if (voice.role != nullptr) {
    if (voice.role->merge >= 0 && join_earlier(voice)) return;
    if (now_ < sound.cool_at) return end(voice, EndReason::kCooldown);
  }
  if (has_limits_ && !make_room(voice)) return end(voice, EndReason::kLimited);
  if (voice.role != nullptr) {
    voice.role->started = now_;
    sound.cool_at = now_ + voice.role->cooldown;
  }
  for_each_layer(voice, [&](Playback& layer) { start(layer); });
}

void Voices::obey_whole(Playback& voice, const Order& order) {
  if (voice.phase == Playback::Phase::kMerged) {
    if (order.verb == Verb::kStop) leave_host(voice, order.fade);
    if (order.verb == Verb::kFail) end(voice, EndReason::kFailed);
    return;
  }
  if (order.verb == Verb::kStop && voice.role->first_guest != kNoIndex) return withdraw(voice, order.fade);
  // Each layer has its own audio, trims and sends.
  const bool is_own = order.other != kNoIndex || order.verb == Verb::kPlay || order.verb == Verb::kFail;
  if (is_own) return obey_voice(voice, order);
  for_each_layer(voice, [&](Playback& layer) { obey_voice(layer, order); });
}

// The verbs and the curves each have a factor of the pitch, and neither cuts the other's glide short.
void Voices::set_layer_pitch(Playback& voice, const Order& order) {
  Role& role = *voice.role;
  if (order.verb == Verb::kSetPitch) {
    role.verb_pitch = static_cast<float>(order.value);
    role.verb_pitch_end = now_ + order.fade;
  } else {
    role.pitch = static_cast<float>(order.value);
  }
  const auto fade = std::max<Frame>({order.fade, role.verb_pitch_end - now_, voice.fresh ? 0 : slots_.declick()});
  voice.pitch.go(now_, std::clamp(role.verb_pitch * role.pitch, kMinPitch, kMaxPitch), fade);
}

void Voices::leave_role(Playback& voice, EndReason reason) {
  Role& role = *voice.role;
  if (role.is_lead()) {
    while (role.next != kNoIndex) end(voices_[role.next], reason);
    while (role.first_guest != kNoIndex) end(voices_[role.first_guest], reason);
  } else {
    Role* before = role.whole;
    while (before->next != voice.handle.index) before = voices_[before->next].role;
    before->next = role.next;
    Playback& lead = voices_[role.lead];
    lead.was_heard = lead.was_heard || voice.was_heard;
    // The lead may have been waiting for this.
    if (lead.phase == Playback::Phase::kLive) alarms_.set(role.lead, lead.birth, now_);
  }
  voice.role = nullptr;
}

}  // namespace sori

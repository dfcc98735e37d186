// How the layers of a designed sound start, take orders and end as one.

#include <algorithm>
#include <cmath>

#include "mixer/voices/voices.hpp"

namespace sori {

void Voices::create_layers(const Order& order, const Launch& launch) {
  LayerRole& lead = roles_[order.target.index];
  for (const LayerLaunch* layer = launch.layers; layer != nullptr; layer = layer->next) {
    LayerRole& role = roles_[layer->voice.index] = {};
    role.own = layer->values;
    if (role.own.low_pass < 0) role.own.low_pass = launch.low_pass;
    if (role.own.high_pass < 0) role.own.high_pass = launch.high_pass;
    role.trim = Ramp(role.own.volume);
    role.pitch = role.own.pitch;
    role.verb_pitch = launch.pitch;
    role.onset = layer->onset;
    role.entry_fade = layer->fade;
    if (role.onset >= 0) role.entry = Ramp(0);
    role.whole = &lead;
    role.voice = layer->voice.index;
    role.lead = order.target.index;
    if (layer->next != nullptr) role.next = layer->next->voice.index;
    if (!role.is_lead()) role.queue = &lead.first_waiting_layer;

    Playback& voice = make(layer->voice, layer->audio, launch, order.fade, &role);
    voice.low_pass = role.own.low_pass;
    voice.high_pass = role.own.high_pass;
    voice.pan = Ramp(std::clamp(launch.pan + role.own.pan, -1.0F, 1.0F));
    head_for_pitch(voice, 0);
    role.delay = layer->delay;
    role.delay_pitch = voice.pitch.target;
    open_curve_sends(voice);
    // The caller has begun the lead's.
    if (!role.is_lead()) history_.begin(role.voice, segment_of(voice));
  }
  lead.cooldown = launch.cooldown;
  lead.merge = launch.merge;
}

void Voices::play(Playback& voice) {
  if (voice.role == nullptr && !has_limits_) return start(voice);
  if (voice.is_follower()) return;
  Group& sound = groups_[voice.family.sound];
  if (sound.generation == 0) return end(voice, EndReason::kStopped);
  if (voice.role != nullptr) {
    if (voice.role->merge >= 0 && join_earlier(voice)) return;
    if (now_ < sound.cool_at) return end(voice, EndReason::kCooldown);
    for_each_layer(voice, [&](Playback& layer) { take_curves(layer); });
  }
  if (has_limits_ && !make_room(voice)) return end(voice, EndReason::kLimited);
  if (voice.role != nullptr) {
    voice.role->started = now_;
    sound.cool_at = now_ + voice.role->cooldown;
  }
  for_each_layer(voice, [&](Playback& layer) {
    start(layer);
    join_curves(layer);
  });
}

void Voices::obey_whole(Playback& voice, const Order& order) {
  const bool is_trigger = voice.phase == Playback::Phase::kMerged || voice.role->crowd != kNoIndex;
  if (is_trigger && obey_trigger(voice, order)) return;
  // Each layer has its own audio, and the lead sees to the sends and parameters.
  const bool is_own = order.other != kNoIndex || order.verb == Verb::kPlay || order.verb == Verb::kFail;
  if (is_own) return obey_voice(voice, order);
  for_each_layer(voice, [&](Playback& layer) { obey_voice(layer, order); });
}

// The verbs and the curves each have a factor of the pitch, and neither cuts the other's glide short.
void Voices::head_for_pitch(Playback& voice, Frame fade) {
  const LayerRole& role = *voice.role;
  voice.pitch.go(now_, std::clamp(role.verb_pitch * role.pitch, kMinPitch, kMaxPitch),
                 std::max<Frame>({fade, role.verb_pitch_end - now_, voice.fresh ? 0 : slots_.declick()}));
}

// Opens a layer that has reached its onset. Otherwise returns the place where it will.
Frame Voices::enter_layer(Playback& voice) {
  LayerRole& role = *voice.role;
  if (role.onset < 0) return kNever;
  const Frame place = std::llround(role.onset * voice.rate());
  if (voice.head.place < place) {
    voice.mark = place;
    return place;
  }
  role.onset = -1;
  role.entry.go(now_, 1, role.entry_fade);
  return kNever;
}

void Voices::leave_role(Playback& voice, EndReason reason) {
  LayerRole& role = *voice.role;
  leave_curves(role);
  if (role.is_lead()) {
    while (role.next != kNoIndex) end(voices_[role.next], reason);
    leave_crowd(voice, reason);
  } else {
    LayerRole* before = role.whole;
    while (before->next != voice.handle.index) before = voices_[before->next].role;
    before->next = role.next;
    // The sends go with the lead, which this one's last ramp may outlast.
    voice.controls.first_send = kNoIndex;
    Playback& lead = voices_[role.lead];
    lead.was_heard = lead.was_heard || voice.was_heard;
    // The lead may have been waiting for this.
    if (lead.phase == Playback::Phase::kLive) alarms_.set(role.lead, lead.birth, now_);
  }
  voice.role = nullptr;
}

}  // namespace sori

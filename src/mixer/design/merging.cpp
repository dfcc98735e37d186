// Triggers that come close together share one voice. See Crowd.

#include <algorithm>
#include <cmath>
#include <utility>

#include "mixer/voices/voices.hpp"

namespace sori {
namespace {

constexpr double kMostMergedPower = 15.848931;  // 12 dB

// Silent triggers count as equal, for they may be turned up together.
constexpr float kLeastMergedPower = 1e-14F;
constexpr double kLeastHeardPower = 1e-10;

constexpr int kTriggersWeighedInABlock = 32;

}  // namespace

Share Voices::share_of(const Playback& trigger) {
  if (trigger.anchor != Anchor::kNowhere) positions_.follow(trigger, now_);
  const Hearing hearing = positions_.hear(trigger, now_);
  const float gate = trigger.gate.at(now_);
  const float near = trigger.controls.gain_at(now_) * trigger.envelope.at(now_) * gate;
  const float level = std::min(near * hearing.gain, kMaxVolume);
  return {.power = std::max(level * level, kLeastMergedPower),
          .near_power = near * near,
          .pan = trigger.pan.at(now_),
          .occlusion = positions_.occlusion_of(trigger),
          .direction = hearing.direction,
          .held = trigger.controls.paused && gate == 0,
          .finishes_loop = trigger.finishes_loop};
}

bool Voices::may_join(const Playback& voice, const Playback& host) const {
  // The host's emitter acts on the whole voice, so it must be doing what the trigger's own would.
  const auto emitter_of = [&](const Playback& of) {
    const Controls controls = of.family.emitter != kNoIndex ? groups_[of.family.emitter].controls : Controls();
    return std::pair(controls.final_gain(), controls.paused);
  };
  return host.family.bus == voice.family.bus && !host.stopping && !host.controls.paused && !voice.controls.paused &&
         (host.anchor == Anchor::kNowhere) == (voice.anchor == Anchor::kNowhere) && host.endless == voice.endless &&
         emitter_of(host) == emitter_of(voice);
}

bool Voices::join_earlier(Playback& voice) {
  // The newest comes first.
  for (auto index = groups_[voice.family.sound].first_voice; index != kNoIndex; index = peers_.next(index)) {
    Playback& host = voices_[index];
    if (host.role == nullptr || host.is_follower()) continue;
    if (now_ - host.role->started > host.role->merge) return false;
    if (!may_join(voice, host)) continue;

    Crowd* const crowd = host.role->is_merged() ? &crowds_[host.role->crowd] : nullptr;
    if (crowd == nullptr && crowds_.size() == kMaxCrowds) return false;
    // A voice cannot grow enough to stand for a trigger that is far louder, such as a near shot after a distant one.
    const double most =
        crowd != nullptr ? crowd->headroom * crowd->sum.loudest : kMostMergedPower * share_of(host).power;
    Share share = share_of(voice);
    if (share.power > most) return false;
    share.pan -= voice.role->own.pan;
    join(voice, share, crowd != nullptr ? *crowd : found_crowd(host), most);
    return true;
  }
  return false;
}

Crowd& Voices::found_crowd(Playback& host) {
  for_each_layer(host, [&](Playback& layer) { slots_.advance(layer, now_); });
  host.role->crowd = static_cast<std::uint32_t>(crowds_.size());
  Crowd& crowd = crowds_.emplace_back(Crowd{.first = host});
  Playback& first = crowd.first;
  first.role = nullptr;
  first.envelope = first.gate = Ramp(1);
  first.pan.target -= host.role->own.pan;
  crowd.changes_until = std::max({first.controls.volume.end, first.controls.mute.end, first.pan.end});
  crowd.sum.add(host.role->share = share_of(first));
  return crowd;
}

void Voices::join(Playback& voice, const Share& share, Crowd& crowd, double most_power) {
  Playback& host = voices_[crowd.first.handle.index];
  LayerRole& role = *voice.role;
  while (role.next != kNoIndex) end(voices_[role.next], EndReason::kStopped);
  peers_.remove(first_scheduled_, voice.handle.index);
  role.queue = &host.role->first_guest;
  peers_.push_front(*role.queue, voice.handle.index);
  if (voice.family.emitter != kNoIndex)
    siblings_.push_front(groups_[voice.family.emitter].first_guest, voice.handle.index);
  role.host = host.handle.index;
  voice.phase = Playback::Phase::kMerged;
  voice.pan.target -= role.own.pan;

  crowd.sum.add(role.share = share);
  crowd.headroom = most_power / crowd.sum.loudest;
  crowd.changes_until = std::max({crowd.changes_until, voice.controls.volume.end, voice.controls.mute.end});
  crowd.is_placed = crowd.is_placed || voice.anchor != Anchor::kNowhere;
  crowd.is_due = true;
  if (voice.priority > host.priority) {
    count_instance(host, -1);
    for_each_layer(host, [&](Playback& layer) { layer.priority = voice.priority; });
    count_instance(host, 1);
  }
  publish(voice);
}

// A game cannot know which of its triggers came first, so these verbs do the same to any of them.
bool Voices::obey_trigger(Playback& voice, const Order& order) {
  const bool is_guest = voice.phase == Playback::Phase::kMerged;
  if (order.other != kNoIndex || order.verb == Verb::kFail) {
    if (is_guest && order.verb == Verb::kFail) end(voice, EndReason::kFailed);
    return is_guest;
  }
  if (voice.role->withdrawn) return true;
  Crowd& crowd = crowd_of(voice);
  Playback& trigger = is_guest ? voice : crowd.first;
  const auto value = static_cast<float>(order.value);
  switch (order.verb) {
    case Verb::kStop:
      if (trigger.stopping && trigger.envelope.end <= now_ + order.fade) return true;
      trigger.stopping = true;
      trigger.envelope.go(now_, 0, order.fade);
      break;
    case Verb::kSetPan:
      trigger.pan.go(now_, value, order.fade);
      break;
    case Verb::kSetOcclusion:
      trigger.occlusion = to_occlusion(value);
      break;
    case Verb::kFinishLoop:
      trigger.finishes_loop = true;
      break;
    case Verb::kMove:
    case Verb::kTeleport:
    case Verb::kSetVelocity:
    case Verb::kSetDirection:
      is_guest ? move(voice, order) : for_each_layer(voice, [&](Playback& layer) { obey_voice(layer, order); });
      // Any order can be the one that finds a voice at its end, and the crowd goes with it.
      if (voice.role == nullptr) return true;
      trigger.anchor = voice.anchor;
      crowd.is_placed = true;
      break;
    default:
      if (!Controls::takes(order.verb)) return is_guest;
      slots_.advance(voice, now_);
      trigger.controls.apply(order, now_);
      if (const float open = trigger.controls.paused ? 0 : 1; open != trigger.gate.target)
        trigger.gate.go(now_, open, order.fade);
      publish(voice);
  }
  crowd.changes_until = std::max(crowd.changes_until, now_ + order.fade);
  crowd.is_due = true;
  weigh(voice, crowd);
  return true;
}

void Voices::weigh(Playback& voice, Crowd& crowd) {
  const bool is_guest = voice.phase == Playback::Phase::kMerged;
  const Playback& trigger = is_guest ? voice : crowd.first;
  if (!trigger.stopping || now_ < trigger.envelope.end) {
    const Share share = share_of(trigger);
    crowd.sum_is_stale = std::exchange(voice.role->share, share) != share || crowd.sum_is_stale;
  } else if (is_guest) {
    end(voice, EndReason::kStopped);
  } else if (!std::exchange(voice.role->withdrawn, true)) {
    crowd.sum_is_stale = crowd.is_due = true;
  }
}

void Voices::leave_crowd(Playback& voice, EndReason reason) {
  LayerRole& role = *voice.role;
  if (role.host != kNoIndex) {
    Crowd& crowd = crowd_of(voice);
    if (crowd.next_weighed == voice.handle.index) crowd.next_weighed = peers_.next(voice.handle.index);
    crowd.sum_is_stale = crowd.is_due = true;
    if (voice.family.emitter != kNoIndex)
      siblings_.remove(groups_[voice.family.emitter].first_guest, voice.handle.index);
    // It ends where the voice that it shared has got to.
    const Segment last = history_.latest(voice.handle.index);
    voice.head = {std::llround(last.position_of(last.place_at(static_cast<double>(now_))) * voice.rate())};
  } else if (role.is_merged()) {
    while (role.first_guest != kNoIndex) end(voices_[role.first_guest], reason);
    voices_[crowds_.back().first.handle.index].role->crowd = role.crowd;
    crowds_[role.crowd] = crowds_.back();
    crowds_.pop_back();
  }
}

void Voices::tend_crowds(bool block_begins) {
  // Downwards, because one that ends is replaced by the last.
  for (std::size_t i = crowds_.size(); i-- > 0;) {
    Crowd& crowd = crowds_[i];
    Playback& host = voices_[crowd.first.handle.index];
    const bool in_a_round = crowd.next_weighed != kNoIndex;
    if (block_begins && (in_a_round || crowd.is_placed || crowd.round_began < crowd.changes_until)) {
      if (!in_a_round) {
        crowd.round_began = now_;
        crowd.next_weighed = host.role->first_guest;
        weigh(host, crowd);
      }
      for (int count = 0; count < kTriggersWeighedInABlock && crowd.next_weighed != kNoIndex; ++count)
        weigh(voices_[std::exchange(crowd.next_weighed, peers_.next(crowd.next_weighed))], crowd);
      crowd.is_due = crowd.is_due || (crowd.next_weighed == kNoIndex && crowd.sum_is_stale);
    }
    if (std::exchange(crowd.is_due, false)) regrow(host, crowd);
  }
}

void Voices::regrow(Playback& host, Crowd& crowd) {
  LayerRole& role = *host.role;
  if (role.withdrawn && role.first_guest == kNoIndex) return end(host, EndReason::kStopped);
  ShareSum& sum = crowd.sum;
  if (std::exchange(crowd.sum_is_stale, false)) {
    sum = {};
    if (!role.withdrawn) sum.add(role.share);
    for (auto guest = role.first_guest; guest != kNoIndex; guest = peers_.next(guest))
      sum.add(voices_[guest].role->share);
  }
  const double power = std::min(sum.power, crowd.headroom * sum.loudest);
  for_each_layer(host, [&](Playback& layer) { slots_.advance(layer, now_); });
  // This only lets its fate tell "out of range" from "muted".
  role.in_range = power >= kLeastHeardPower || sum.near_power < kLeastHeardPower || host.anchor == Anchor::kNowhere;
  // Opposite directions cancel to a short one, which surrounds the listener.
  role.heard_from = {sum.mean(sum.x), sum.mean(sum.y), sum.mean(sum.z)};

  // Refreshing a layer may end the host, and its crowd with it.
  const ShareSum whole = sum;
  const float volume = role.in_range ? std::min(static_cast<float>(std::sqrt(power)), kMaxVolume) : 1;
  for_each_layer(host, [&](Playback& layer) {
    layer.controls.volume = Ramp(volume);
    layer.controls.mute = Ramp(1);
    layer.pan = Ramp(std::clamp(whole.mean(whole.pan) + layer.role->own.pan, -1.0F, 1.0F));
    const Slot* const slot = slots_.of(layer);
    if (layer.anchor != Anchor::kNowhere && slot != nullptr && slot->heard) steer(layer, slots_.declick(), now_);
    const auto tell = [&](Verb verb, double value) {
      if (layer.role != nullptr) obey_voice(layer, {.verb = verb, .target = layer.handle, .value = value});
    };
    if (whole.all_held != layer.controls.paused) tell(whole.all_held ? Verb::kPause : Verb::kResume, 0);
    if (whole.all_finish_loop && layer.endless) tell(Verb::kFinishLoop, 0);
    tell(Verb::kSetOcclusion, whole.mean(whole.occlusion));
  });
}

}  // namespace sori

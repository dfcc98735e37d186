// Triggers that come close together share one voice, the host. The others are its guests, and are never mixed.

#include <algorithm>
#include <cmath>

#include "mixer/voices.hpp"

namespace sori {
namespace {

constexpr double kMostMergedPower = 15.848931;  // 12 dB

// Silent triggers count as equal, for they may be turned up together.
constexpr double kLeastMergedPower = 1e-14;

}  // namespace

Share Voices::share_of(const Playback& voice) {
  if (voice.anchor != Anchor::kNowhere) bodies_.follow(voice, now_);
  const double level = voice.controls.volume.target * voice.controls.mute.target * bodies_.gain(voice, now_);
  const double power = std::max(level * level, kLeastMergedPower);
  const Vec3 from = bodies_.hear(voice, now_).direction;
  return {power, power * (voice.pan.target - voice.role->pan), power * from.x, power * from.y, power * from.z};
}

bool Voices::join_earlier(Playback& voice) {
  Role& role = *voice.role;
  role.own = share_of(voice);
  // The newest comes first.
  for (auto index = groups_[voice.family.sound].first_voice; index != kNoIndex; index = peers_.next(index)) {
    Playback& host = voices_[index];
    if (host.role == nullptr || host.is_follower()) continue;
    if (now_ - host.role->started > host.role->merge) return false;
    const bool alike = host.family.bus == voice.family.bus && !host.stopping && !host.controls.paused &&
                       (host.anchor == Anchor::kNowhere) == (voice.anchor == Anchor::kNowhere);
    if (!alike) continue;
    if (host.role->first_guest == kNoIndex) host.role->own = share_of(host);
    // A voice cannot grow enough to stand for a trigger that is far louder, such as a near shot after a distant one.
    if (role.own.power > kMostMergedPower * host.role->own.power) return false;

    while (role.next != kNoIndex) end(voices_[role.next], EndReason::kStopped);
    peers_.remove(first_scheduled_, voice.handle.index);
    role.queue = &host.role->first_guest;
    peers_.push_front(*role.queue, voice.handle.index);
    role.host = index;
    voice.phase = Playback::Phase::kMerged;
    voice.fate = Fate::kMerged;
    refresh(voice);
    host.role->guests.add(role.own, 1);
    regrow(host, 0);
    return true;
  }
  return false;
}

void Voices::leave_host(Playback& guest, Frame fade) {
  Playback& host = voices_[guest.role->host];
  Role& role = *host.role;
  role.guests.add(guest.role->own, -1);
  role.guests.power = std::max(role.guests.power, kLeastMergedPower);
  end(guest, EndReason::kStopped);
  if (role.first_guest == kNoIndex) role.guests = {};
  if (role.first_guest != kNoIndex || !role.withdrawn) return regrow(host, fade);
  for_each_layer(host, [&](Playback& layer) {
    slots_.advance(layer, now_);
    stop(layer, fade);
  });
}

void Voices::withdraw(Playback& host, Frame fade) {
  host.role->withdrawn = true;
  regrow(host, fade);
}

void Voices::regrow(Playback& host, Frame fade) {
  Role& role = *host.role;
  Share all = role.guests;
  if (!role.withdrawn) all.add(role.own, 1);
  for_each_layer(host, [&](Playback& layer) { slots_.advance(layer, now_); });
  role.growth.go(now_, static_cast<float>(std::sqrt(std::min(all.power / role.own.power, kMostMergedPower))), fade);
  for_each_layer(host, [&](Playback& layer) {
    layer.pan.go(now_, std::clamp(static_cast<float>(all.pan / all.power) + layer.role->pan, -1.0F, 1.0F), fade);
    const Slot* const slot = slots_.of(layer);
    if (layer.anchor == Anchor::kNowhere || slot == nullptr || !slot->heard) return refresh(layer);
    steer(layer, slots_.declick(), now_);
  });
}

}  // namespace sori

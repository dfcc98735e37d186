// Why a voice is not heard.

#include "mixer/voices/voices.hpp"

namespace sori {

bool Voices::is_heard(const Playback& voice) const {
  if (voice.role == nullptr || voice.is_follower()) return roster_.is_heard(voice.handle.index);
  for (std::uint32_t index = voice.handle.index; index != kNoIndex; index = voices_[index].role->next) {
    if (voices_[index].phase == Playback::Phase::kLive && roster_.is_heard(index)) return true;
  }
  return false;
}

Fate Voices::fate_of(const Playback& voice) const {
  if (voice.phase == Playback::Phase::kMerged) {
    // If the voice that it joined is not heard, that is the answer.
    const Fate shared = voice.controls.paused ? Fate::kPaused : fate_of(voices_[voice.role->host]);
    return shared == Fate::kHeard ? Fate::kMerged : shared;
  }
  if (voice.phase != Playback::Phase::kLive) return voice.fate;
  if (voice.paused) return Fate::kPaused;
  if (voice.clip == nullptr) return Fate::kLoading;
  if (is_heard(voice)) return Fate::kHeard;
  if (voice.fate != Fate::kMuted) return voice.fate;
  bool by_bus = false;
  groups_.for_each_bus(voice.family.bus, [&](const Group& bus) {
    by_bus = by_bus || bus.controls.mute.target * bus.controls.volume.target == 0;
  });
  return by_bus ? Fate::kMutedBus : Fate::kMuted;
}

// Before the voice is taken out of its lists.
Fate Voices::last_fate(const Playback& voice, EndReason reason) const {
  if (reason == EndReason::kFailed) return Fate::kFailed;
  if (voice.phase == Playback::Phase::kMerged) {
    const Playback& host = voices_[voice.role->host];
    return host.was_heard || (host.fresh && host.phase == Playback::Phase::kLive) ? Fate::kMerged : fate_of(voice);
  }
  if (reason == EndReason::kTooLate) return Fate::kLoading;
  if (reason == EndReason::kCooldown) return Fate::kCooldown;
  if (reason == EndReason::kLimited || reason == EndReason::kStolen) return Fate::kLimit;
  if (voice.was_heard) return Fate::kHeard;
  const bool never_ran = voice.phase == Playback::Phase::kScheduled || (voice.fresh && voice.begun);
  return never_ran ? Fate::kStopped : fate_of(voice);
}

}  // namespace sori

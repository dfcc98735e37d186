// What each verb does to a voice, and to the voices of a group.

#include <algorithm>
#include <cmath>

#include "mixer/voices.hpp"

namespace sori {
namespace {

constexpr double kLatestOneShotSeconds = 0.1;

// With more voices than this, a group's change of gain reaches those that are not mixed through the sweep.
constexpr std::size_t kMostVoicesAtOnce = 1024;

}  // namespace

Playback* Voices::find(Target target) {
  if (target.index >= voices_.size()) return nullptr;
  Playback& voice = voices_[target.index];
  const bool alive = voice.phase == Playback::Phase::kLive || voice.phase == Playback::Phase::kScheduled;
  return alive && voice.handle.generation == target.generation ? &voice : nullptr;
}

void Voices::obey(const Order& order) {
  if (order.verb == Verb::kReport) return report(order.target);
  if (order.target.is_voice) {
    if (Playback* voice = find(order.target)) obey_voice(*voice, order);
  } else if (!groups_.make(order) && groups_[order.target.index].generation == order.target.generation) {
    obey_group(groups_[order.target.index], order);
  }
}

void Voices::attach(const Order& order, const Launch& launch) {
  Playback* const found = find(order.target);
  if (found == nullptr) return;
  Playback& voice = *found;
  voice.clip = launch.clip;
  voice.feed = launch.feed;
  voice.head.path = launch.path;
  // finish_loop may have come first.
  if (!voice.endless && launch.path.exit == kNever) voice.head.path.exit = launch.path.end;
  const double seconds = static_cast<double>(voice.head.place) / kUnknownRate;
  voice.head.place = voice.head.path.enter(std::llround(seconds * voice.rate()), voice.frames());
  voice.jumped = true;
  const bool one_shot = launch.path.exit == launch.path.end && !groups_[voice.bus].music;
  const bool late =
      voice.phase == Playback::Phase::kLive && static_cast<double>(now_ - voice.mark) > kLatestOneShotSeconds * rate_;
  if (one_shot && late && !offline_ && !voice.paused) return end(voice, EndReason::kTooLate);
  refresh(voice);
}

void Voices::obey_voice(Playback& voice, const Order& order) {
  slots_.advance(voice, now_);
  const auto value = static_cast<float>(order.value);
  switch (order.verb) {
    case Verb::kPlay:
      return start(voice);
    case Verb::kFail:
      return end(voice, EndReason::kFailed);
    case Verb::kStop:
    case Verb::kUnload:
      return stop(voice, order.fade);
    case Verb::kSeek:
      seek(voice, order.value, order.fade);
      break;
    case Verb::kSetPitch:
      voice.pitch.go(now_, value, voice.fresh ? order.fade : std::max<Frame>(order.fade, slots_.declick()));
      break;
    case Verb::kSetPan:
      voice.pan.go(now_, value, order.fade);
      break;
    case Verb::kFinishLoop:
      voice.endless = false;
      if (voice.clip != nullptr) voice.head.path.leave_after(voice.head.place);
      break;
    default:
      voice.controls.apply(order, now_);
      break;
  }
  if (voice.phase != Playback::Phase::kLive) return refresh(voice);
  hold(voice, order.fade);
  refresh(voice);
}

void Voices::obey_group(Group& group, const Order& order) {
  const bool links = order.verb == Verb::kLink || order.verb == Verb::kUnlink;
  if (links || Controls::takes(order.verb)) {
    const bool pauses = links || order.verb == Verb::kPause || order.verb == Verb::kResume;
    const bool crowded = !pauses && live_.size() > kMostVoicesAtOnce;
    gather_members(group, crowded);
    for (const std::uint32_t index : members_) slots_.advance(voices_[index], now_);
    links ? groups_.set_linked(order.other, order.verb == Verb::kLink) : group.controls.apply(order, now_);
    for (const std::uint32_t index : members_) {
      if (pauses) hold(voices_[index], order.fade);
      refresh(voices_[index]);
    }
    if (crowded) sweep_again_ = true;
    return;
  }

  gather_members(group, false);
  for (const std::uint32_t index : members_) obey_voice(voices_[index], order);
  if (order.verb == Verb::kUnload || (order.verb == Verb::kStop && order.at == kNow)) {
    for (std::uint32_t index = first_scheduled_; index != kNoIndex;) {
      Playback& voice = voices_[index];
      index = voice.next;
      if (groups_.is_above(group, voice.sound, voice.bus)) end(voice, EndReason::kStopped);
    }
  }
  if (order.verb == Verb::kUnload) group.generation = 0;
}

// The members are listed first, because acting on them reorders the lists.
void Voices::gather_members(const Group& group, bool sounding_only) {
  members_.clear();
  const auto consider = [&](const Playback& voice) {
    if (voice.phase == Playback::Phase::kLive && groups_.is_above(group, voice.sound, voice.bus)) {
      members_.push_back(voice.handle.index);
    }
  };
  if (sounding_only) {
    for (const Slot* slot : slots_.used()) consider(*slot->voice);
  } else if (group.kind == Group::Kind::kSound) {
    for (std::uint32_t index = group.first_voice; index != kNoIndex; index = voices_[index].next)
      members_.push_back(index);
  } else {
    for (const std::uint32_t index : live_) consider(voices_[index]);
  }
}

void Voices::stop(Playback& voice, Frame fade) {
  if (fade == 0 || !voice.running) return end(voice, EndReason::kStopped);
  if (voice.stopping && voice.envelope.end <= now_ + fade) return;
  voice.stopping = true;
  voice.envelope.go(now_, 0, fade);
  refresh(voice);
}

void Voices::seek(Playback& voice, double seconds, Frame fade) {
  if (voice.feed != nullptr && voice.feed->is_live()) return;
  const Frame frame = std::llround(seconds * voice.rate());
  Playhead& head = voice.head;
  if (voice.clip != nullptr) {
    slots_.hand_over(voice, fade);
    head.path.drop_passes_before(head.place);
    if (voice.endless) head.path.exit = kNever;
    head.path.enter(frame, voice.frames());
  }
  head.place = frame;
  head.fraction = 0;
  if (voice.begun) voice.mark = frame;
  voice.jumped = true;
}

}  // namespace sori

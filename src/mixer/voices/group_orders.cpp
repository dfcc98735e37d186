// What each verb does to a group and its voices, or to the whole mix.

#include <algorithm>
#include <utility>

#include "mixer/voices/voices.hpp"

namespace sori {
namespace {

// With more voices than this, a group's change of gain reaches those that are not mixed through the sweep.
constexpr std::size_t kMostVoicesAtOnce = 1024;

}  // namespace

// Brings all that a change will affect up to this frame, makes it, and has them follow.
template <class Change>
void Voices::change_gains(Group& group, const Order& order, Change&& change) {
  // Joining or leaving a tag can pause or resume too.
  const Verb verb = order.verb;
  const bool moves_gates =
      verb == Verb::kPause || verb == Verb::kResume || verb == Verb::kLink || verb == Verb::kUnlink;
  const bool crowded = !moves_gates && live_.size() > kMostVoicesAtOnce;
  const bool is_bus = group.kind == Group::Kind::kBus;
  gather_members(group, crowded);
  for (const std::uint32_t index : members_) slots_.advance(voices_[index], now_);
  if (is_bus) strips_.advance(now_);
  change();
  if (is_bus) strips_.update(now_, slots_.anything_began(now_));
  for (const std::uint32_t index : members_) {
    if (moves_gates) hold(voices_[index], order.fade, verb == Verb::kPause);
    refresh(voices_[index]);
  }
  sweep_again_ = sweep_again_ || crowded;
}

void Voices::move_bus_gain(Group& bus, Ramp& gain, float value, Frame fade) {
  change_gains(bus, {.verb = Verb::kSetTrim}, [&] { gain.go(now_, value, fade); });
}

void Voices::unpack(const Command& command) {
  const Order& order = command.order;
  switch (order.verb) {
    case Verb::kPlay:
      return create(order, command.launch);
    case Verb::kAttach:
      return attach(order, command.launch.audio);
    case Verb::kSwapClip:
      return swap_clip(order, command.launch.audio);
    case Verb::kEditLayer:
      return edit_layer(order.target, command.layer);
    case Verb::kMakeStrip:
      return change_gains(groups_[order.target.index], order, [&] { strips_.add(*command.strip); });
    case Verb::kSetProcessor:
      groups_[order.target.index].strip->processor = command.processor;
      return;
    case Verb::kSetFilters:
      return strips_.set_hrtf(command.filters);
    case Verb::kSetSpace:
      return positions_.change_world().set_space(command.space);
    case Verb::kSetZone:
      return positions_.change_world().set_zone(order.other, command.zone);
    default:
      return;
  }
}

void Voices::obey_group(Group& group, const Order& order) {
  const auto number = static_cast<int>(std::clamp(order.value, 0.0, 1e9));
  if (order.verb == Verb::kRemoveEmitter || (group.removed && order.verb == Verb::kPause)) {
    group.removed = true;
    const bool held = group.controls.paused || order.verb == Verb::kPause;
    return obey_members(group, {.verb = held ? Verb::kStop : Verb::kFinishLoop, .fade = order.fade});
  }
  if (Controls::takes(order.verb)) return change_gains(group, order, [&] { group.controls.apply(order, now_); });
  switch (order.verb) {
    case Verb::kLink:
    case Verb::kUnlink:
      return change_gains(group, order, [&] { groups_.set_linked(order.other, order.verb == Verb::kLink); });
    case Verb::kSetSend:
      return change_gains(group, order, [&] { change_send(group.controls, order, 0); });
    case Verb::kSetParameter:
      return set_parameter(order);
    case Verb::kSetSpeakers:
      return change_gains(group, order, [&] { slots_.router().set_layout(number); });
    case Verb::kSetHrtf:
      return change_gains(group, order, [&] { slots_.router().set_hrtf(number != 0); });
    case Verb::kSetListeners:
      return positions_.change_world().set_listeners(number);
    case Verb::kSetLimit:
      return set_limit(group, {number, static_cast<Steal>(order.other)});
    case Verb::kSetHeight:
      return strips_.set_height(*group.strip, number);
    case Verb::kProcess:
      return group.strip->processor->obey(order.other, order.value, order.fade, now_);
    case Verb::kMove:
    case Verb::kTeleport:
    case Verb::kSetVelocity:
    case Verb::kSetDirection:
      return positions_.obey(order, now_);
    case Verb::kMakeStrip:
    case Verb::kSetProcessor:
    case Verb::kSetFilters:
    case Verb::kSetSpace:
    case Verb::kSetZone:
      return;
    default:
      return obey_members(group, order);
  }
}

void Voices::obey_members(Group& group, const Order& order) {
  if (order.verb == Verb::kSetOcclusion && group.kind == Group::Kind::kEmitter) {
    if (std::exchange(group.occlusion, static_cast<float>(order.value)) == static_cast<float>(order.value)) return;
    gather_members(group, true);
    for (const std::uint32_t index : members_) occlude(voices_[index], order.fade);
    return;
  }
  gather_members(group, false);
  for (const std::uint32_t index : members_) {
    Playback& voice = voices_[index];
    if (voice.phase != Playback::Phase::kLive) continue;
    // A merged voice stands for other emitters too.
    const bool is_shared = group.kind == Group::Kind::kEmitter && voice.role != nullptr && voice.role->is_merged();
    if (!is_shared) obey_voice(voice, order);
    if (is_shared && voice.role->is_lead()) obey_whole(voice, order);
  }
  for (std::uint32_t guest = group.first_guest; guest != kNoIndex;)
    obey_trigger(voices_[std::exchange(guest, siblings_.next(guest))], order);
  if (order.verb == Verb::kUnload || (order.verb == Verb::kStop && order.at == kNow)) {
    for (std::uint32_t index = first_scheduled_; index != kNoIndex;) {
      Playback& voice = voices_[index];
      index = peers_.next(index);
      if (groups_.is_above(group, voice.family)) end(voice, EndReason::kStopped);
    }
  }
  if (order.verb == Verb::kUnload) group.generation = 0;
}

// The members are listed first, because acting on them reorders the lists.
void Voices::gather_members(const Group& group, bool sounding_only) {
  members_.clear();
  const auto consider = [&](const Playback& voice) {
    if (voice.phase == Playback::Phase::kLive && groups_.is_above(group, voice.family))
      members_.push_back(voice.handle.index);
  };
  if (group.kind == Group::Kind::kEmitter) {
    for (std::uint32_t index = group.first_voice; index != kNoIndex; index = siblings_.next(index))
      members_.push_back(index);
  } else if (sounding_only) {
    for (const Slot* slot : slots_.used()) consider(*slot->voice);
  } else if (group.kind == Group::Kind::kSound) {
    for (std::uint32_t index = group.first_voice; index != kNoIndex; index = peers_.next(index))
      members_.push_back(index);
  } else {
    for (const std::uint32_t index : live_) consider(voices_[index]);
  }
}

}  // namespace sori

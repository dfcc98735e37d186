#include "mixer/buses/ducker.hpp"

#include <algorithm>
#include <cmath>

#include "sori/music.hpp"

namespace sori {
namespace {

// A voice whose gain is under this (-60 dB) ducks nothing.
constexpr float kQuietestDucker = 1e-3F;

// Silence between words counts as sound, but not the wait before a voice's audio begins, or for more of it to be
// pushed.
bool is_sounding(const Slot& slot) {
  const Playback& voice = *slot.voice;
  const Frame in_a_block = voice.head.place + static_cast<Frame>(voice.step * kBlockFrames >> 32);
  return slot.heard && !voice.dry && in_a_block >= 0 &&
         voice.level * slot.hearing.gain * occluded_gain(slot.occlusion.target) >= kQuietestDucker;
}

}  // namespace

Ducker::Ducker(Voices& voices) : voices_(voices) { rules_.reserve(kMaxDucks); }

bool Ducker::obey(const Order& order) {
  const auto volume = static_cast<float>(order.value);
  if (order.verb == Verb::kSetTrim) {
    Group& bus = voices_.groups_[order.target.index];
    voices_.move_bus_gain(bus, bus.trim, volume, order.fade);
    return true;
  }
  if (order.verb != Verb::kSetDuck) return false;
  auto rule =
      std::ranges::find_if(rules_, [&](const Rule& r) { return r.bus == order.target.index && r.by == order.other; });
  if (rule == rules_.end()) rule = rules_.insert(rule, {order.target.index, order.other});
  rule->volume = volume;
  rule->attack = order.fade;
  rule->release = std::llround(static_cast<double>(order.vector.x) * voices_.rate_);
  if (rule->active) retarget(*rule);
  return true;
}

bool Ducker::is_audible(std::uint32_t bus) const {
  const Groups& groups = voices_.groups_;
  return std::ranges::any_of(voices_.slots_.used(), [&](const Slot* slot) {
    std::uint32_t above = slot->voice->family.bus;
    while (above != bus && above != kNoIndex) above = groups[above].parent;
    return above == bus && is_sounding(*slot);
  });
}

bool Ducker::listen() {
  bool changed = false;
  for (Rule& rule : rules_) {
    if (is_audible(rule.by) == rule.active) continue;
    rule.active = !rule.active;
    retarget(rule);
    changed = true;
  }
  return changed;
}

// Of several causes the deepest counts, so that they never add up to silence.
void Ducker::retarget(const Rule& cause) {
  float volume = 1;
  for (const Rule& rule : rules_) {
    if (rule.bus == cause.bus && rule.active) volume = std::min(volume, rule.volume);
  }
  Group& bus = voices_.groups_[cause.bus];
  if (volume == bus.duck.target) return;
  const Frame fade = volume < bus.duck.target ? cause.attack : cause.release;
  voices_.move_bus_gain(bus, bus.duck, volume, fade > voices_.slots_.declick() ? fade : 0);
}

}  // namespace sori

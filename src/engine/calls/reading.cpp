// Engine: getters. Each lays the callers' intents over what the mixer has published.

#include "engine/core.hpp"
#include "engine/output/engine_output.hpp"

namespace sori {
namespace {

// Under the lock. Visits the target's own intent first, then those of all that is above it.
template <class Visit>
void for_each_intent(EngineCore& core, Target target, Visit&& visit) {
  core.dispatcher.catch_up();
  if (target.is_voice) {
    const VoiceRecord* const voice = core.voices.find(target);
    if (voice == nullptr) return;
    visit(voice->intent);
    if (voice->family.emitter != kNoIndex) visit(core.groups[voice->family.emitter].intent);
    core.groups.for_each_above(voice->family.sound, voice->family.bus, visit);
  } else if (const GroupRecord* const group = core.groups.find(target)) {
    if (group->kind == Group::Kind::kBus) return core.groups.for_each_above(kNoIndex, target.index, visit);
    const Bus bus = group->kind != Group::Kind::kSound ? core.groups.master() : core.library[target.index].settings.bus;
    core.groups.for_each_above(target.index, core.groups.bus_or_sfx(bus).index, visit);
  }
}

Intent own_intent(EngineCore& core, Target target) {
  const EngineCore::Lock lock(core);
  std::optional<Intent> own;
  for_each_intent(core, target, [&](const Intent& intent) { own = own.value_or(intent); });
  return own.value_or(Intent{.volume = 0});
}

// A voice as of the frames delivered so far, and what has been asked of it since.
struct Outlook {
  std::optional<Whereabouts> found;
  // It is yet to be mixed, but waits for nothing else.
  bool starting = false;
  bool stopped = false;
  std::optional<bool> paused;
  std::optional<double> seek_to;
};

Outlook outlook_of(EngineCore& core, Voice voice) {
  const EngineCore::Lock lock(core);
  const Sequence applied = core.renderer.applied();
  const Frame now = core.renderer.delivered();
  Outlook outlook{core.mixer.history().find(voice, static_cast<double>(now))};
  const VoiceRecord* const record = core.voices.find(voice);
  if (record == nullptr || !outlook.found) return outlook;

  const Sequence known = std::max(applied, record->played);
  Sequence last_seek = known;
  bool paused = false;
  for_each_intent(core, voice, [&](const Intent& intent) {
    outlook.stopped = outlook.stopped || intent.stopped > known;
    paused = paused || intent.paused;
    if (intent.sought > last_seek) {
      last_seek = intent.sought;
      outlook.seek_to = intent.seek_to;
    }
  });
  const Segment& segment = outlook.found->segment;
  const bool due = segment.state != VoiceState::kPending || segment.frame <= now;
  if (due) outlook.paused = paused;
  outlook.starting = due && core.library[record->audio()].clip != nullptr;
  return outlook;
}

}  // namespace

const char* to_string(VoiceState state) {
  constexpr std::array kNames{"pending", "playing", "virtual", "paused", "stopped"};
  return kNames.at(static_cast<std::size_t>(state));
}

VoiceState Engine::state(Voice voice) const {
  const Outlook outlook = outlook_of(*core_, voice);
  if (!outlook.found || outlook.stopped) return VoiceState::kStopped;
  const VoiceState mixed = outlook.found->segment.state;
  if (mixed == VoiceState::kStopped || !outlook.paused) return mixed;
  if (*outlook.paused) return VoiceState::kPaused;
  if (mixed == VoiceState::kVirtual) return mixed;
  return outlook.starting ? VoiceState::kPlaying : VoiceState::kPending;
}

Seconds Engine::position(Voice voice) const {
  const Outlook outlook = outlook_of(*core_, voice);
  return Seconds(outlook.found ? outlook.seek_to.value_or(outlook.found->position()) : 0);
}

float Engine::volume(Target target) const { return own_intent(*core_, target).volume; }

bool Engine::is_muted(Target target) const { return own_intent(*core_, target).muted; }

bool Engine::is_paused(Target target) const { return own_intent(*core_, target).paused; }

float Engine::effective_volume(Target target) const {
  const float output = core_->output->gain();
  const EngineCore::Lock lock(*core_);
  std::optional<float> volume;
  for_each_intent(*core_, target,
                  [&](const Intent& intent) { volume = volume.value_or(1) * (intent.muted ? 0 : intent.volume); });
  return volume.value_or(0) * output;
}

}  // namespace sori

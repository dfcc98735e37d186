#include "engine/voices/launcher.hpp"

#include <optional>

namespace sori {

void Launcher::connect(SoundRecord& record, const SoundRecord::Waiter& wish, VoiceAudio& audio) const {
  if (record.is_playable()) return core_.library.connect(record, wish, audio);
  audio.clip = nullptr;
  audio.from = std::llround(wish.from.count() * kUnknownRate);
  audio.path.exit = wish.loop.on && wish.loop.count == 0 ? kNever : 0;
  record.waiters.push_back(wish);
  core_.library.fetch(record);
}

void Launcher::place(Command& command, VoiceRecord& record) const {
  Launch& launch = command.launch;
  const SoundSettings& settings = sound_.settings;
  SpatialProfiles& profiles = core_.world.profiles;
  if (options_.spatial || sound_.shaped) {
    record.profile = profiles.use(options_.spatial ? *options_.spatial : settings.spatial, sound_.handle.index);
    launch.spatial = &profiles[record.profile];
  }
  GroupRecord* const emitter = core_.groups.find(options_.emitter);
  if (emitter != nullptr) {
    launch.family.emitter = options_.emitter.index;
    launch.anchor = Anchor::kEmitter;
    core_.mixer.grow_emitter_voices(core_.voices.used());
  }
  // A layer's last ramp may outlast its lead, so each holds on to these.
  if (emitter != nullptr || record.profile != 0)
    for_each_voice_of(command, [&](Voice voice) {
      VoiceRecord& own = core_.voices[voice.index];
      if (&own != &record) own.profile = profiles.share(record.profile);
      own.family.emitter = launch.family.emitter;
      if (emitter != nullptr) ++emitter->users;
    });
  if (options_.position || (settings.position && emitter == nullptr)) {
    launch.anchor = Anchor::kOwn;
    command.order.vector = options_.position ? *options_.position : *settings.position;
    core_.mixer.open_position(command.order.target, true);
  }
}

// What few plays need follows as orders of its own. They land with the play, so they are in force from its first frame.
void Launcher::send_with_extras(Command& play, VoiceRecord& record) const {
  // The play lies in the queue's draft only until the next command does.
  const Voice lead{play.order.target.index, play.order.target.generation};
  Dispatcher& dispatcher = core_.dispatcher;
  const Dispatcher::Burst burst(dispatcher);
  dispatcher.send_play(play, record);
  const auto aim = [&](Verb verb, const std::optional<Vec3>& own, const std::optional<Vec3>& sounds) {
    if (own || sounds) dispatcher.send_with_play({.verb = verb, .target = lead, .vector = own ? *own : *sounds});
  };
  aim(Verb::kSetVelocity, options_.velocity, sound_.settings.velocity);
  aim(Verb::kSetDirection, options_.direction, sound_.settings.direction);
  for (const Send& send : options_.sends) {
    if (const Result<std::uint32_t> index = core_.routing.open_send(lead, send.to)) {
      dispatcher.send_with_play(
          {.verb = Verb::kStartSend, .target = lead, .value = send.level, .other = *index, .to = send.to.index});
    } else {
      core_.complain("play: send: " + index.error().message);
    }
  }
}

}  // namespace sori

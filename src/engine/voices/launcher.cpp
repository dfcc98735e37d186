#include "engine/voices/launcher.hpp"

#include <optional>

namespace sori {

void Launcher::connect(SoundRecord& audio, const SoundRecord::Waiter& wish, Launch& launch) {
  if (audio.clip != nullptr) return core_.library.connect(audio, wish, launch);
  launch.from = std::llround(wish.from.count() * kUnknownRate);
  launch.path.exit = wish.loop.on && wish.loop.count == 0 ? kNever : 0;
  audio.waiters.push_back(wish);
  core_.library.fetch(audio);
}

void Launcher::place(Command& command, VoiceRecord& record) {
  Launch& launch = command.launch;
  const SoundSettings& settings = sound_.settings;
  if (options_.spatial || sound_.shaped) {
    record.profile =
        core_.world.profiles.use(options_.spatial ? *options_.spatial : settings.spatial, sound_.handle.index);
    launch.spatial = &core_.world.profiles[record.profile];
  }
  if (GroupRecord* const emitter = core_.groups.find(options_.emitter)) {
    ++emitter->users;
    record.family.emitter = launch.family.emitter = options_.emitter.index;
    launch.anchor = Anchor::kEmitter;
    core_.mixer.grow_emitter_voices(command.order.target.index + 1);
  }
  if (options_.position || (settings.position && launch.anchor == Anchor::kNowhere)) {
    launch.anchor = Anchor::kOwn;
    command.order.vector = options_.position ? *options_.position : *settings.position;
    core_.mixer.open_position(command.order.target, true);
  }
}

// What few plays need follows as orders of its own. They land with the play, so they are in force from its first frame.
void Launcher::send_with_extras(const Command& play) {
  Dispatcher& dispatcher = core_.dispatcher;
  const Target voice = play.order.target;
  const Dispatcher::Burst burst(dispatcher);
  dispatcher.send(play);
  const auto aim = [&](Verb verb, std::optional<Vec3> own, std::optional<Vec3> sounds) {
    if (own || sounds) dispatcher.send({{.verb = verb, .target = voice, .vector = own ? *own : *sounds}});
  };
  aim(Verb::kSetVelocity, options_.velocity, sound_.settings.velocity);
  aim(Verb::kSetDirection, options_.direction, sound_.settings.direction);
  for (const Send& send : options_.sends) {
    const auto sent = core_.routing.set_send({.verb = Verb::kSetSend, .target = voice, .value = send.level}, send.to);
    if (!sent) core_.complain("play: send: " + sent.error().message);
  }
}

}  // namespace sori

// Engine: starting voices.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "assets/queue_feed.hpp"
#include "engine/calls/admission.hpp"
#include "engine/calls/playing.hpp"
#include "engine/start_values.hpp"

namespace sori {
namespace {

// Under the lock. Leaves the reason for Inspector::past_plays.
Voice refuse_play(EngineCore& core, Sound sound, std::string_view why) {
  core.fates.refuse(sound, std::string(why), core.renderer.delivered());
  return {};
}

// `id` names the sound if `sound` is empty.
void refuse_options(EngineCore& core, const Check& values, Sound sound, std::string_view id) {
  const EngineCore::Lock lock(core);
  refuse_play(core, sound ? sound : core.library.find_id(id), values.complaint());
}

bool accepts(EngineCore& core, const PlayOptions& options, Sound sound = {}, std::string_view id = {}) {
  const Check values = check(options);
  if (passes(core, "play", values)) [[likely]]
    return true;
  refuse_options(core, values, sound, id);
  return false;
}

// So that the song clock has an answer before the mixer has heard of the voice.
void begin_history(EngineCore& core, const Command& command) {
  const Launch& launch = command.launch;
  const int rate = launch.clip != nullptr ? launch.clip->info.rate : kUnknownRate;
  Segment first{.frame = core.dispatcher.frame_for(command.order.at),
                .place = static_cast<double>(launch.from),
                .speed = static_cast<double>(launch.pitch) * rate / core.config.rate,
                .generation = command.order.target.generation,
                .rate = static_cast<std::uint32_t>(rate)};
  if (launch.clip != nullptr) first.set_path(launch.path);
  core.mixer.history().begin(command.order.target.index, first);
}

void place(EngineCore& core, const PlayOptions& options, const SoundRecord& sound, Command& command,
           VoiceRecord& record) {
  Launch& launch = command.launch;
  const SoundSettings& settings = sound.settings;
  if (options.spatial || sound.shaped) {
    record.profile =
        core.world.profiles.use(options.spatial ? *options.spatial : settings.spatial, launch.family.sound);
  }
  launch.spatial = &core.world.profiles[record.profile];
  launch.relative = options.relative.value_or(settings.relative);
  launch.occlusion = options.occlusion.value_or(settings.occlusion);
  if (GroupRecord* const emitter = core.groups.find(options.emitter)) {
    ++emitter->users;
    launch.family.emitter = options.emitter.index;
    launch.anchor = Anchor::kEmitter;
    core.mixer.grow_emitter_voices(command.order.target.index + 1);
  }
  if (options.position || (settings.position && launch.anchor == Anchor::kNowhere)) {
    launch.anchor = Anchor::kOwn;
    command.order.vector = options.position ? *options.position : *settings.position;
    core.mixer.open_position(command.order.target, true);
  }
}

// What few plays need follows as orders of its own. They land with the play, so they are in force from its first frame.
void send_with_extras(EngineCore& core, const PlayOptions& options, const SoundSettings& settings,
                      const Command& play) {
  Dispatcher& dispatcher = core.dispatcher;
  const Target voice = play.order.target;
  const Dispatcher::Together together(dispatcher);
  dispatcher.send(play);
  const auto aim = [&](Verb verb, std::optional<Vec3> own, std::optional<Vec3> sounds) {
    if (own || sounds) dispatcher.send({{.verb = verb, .target = voice, .vector = own ? *own : *sounds}});
  };
  aim(Verb::kSetVelocity, options.velocity, settings.velocity);
  aim(Verb::kSetDirection, options.direction, settings.direction);
  for (const Send& send : options.sends) {
    const auto sent = core.routing.set_send({.verb = Verb::kSetSend, .target = voice, .value = send.level}, send.to);
    if (!sent) core.complain("play: send: " + sent.error().message);
  }
}

// `audio` is the sound itself, unless that is designed.
void launch_voice(EngineCore& core, const Voice& voice, SoundRecord& sound, SoundRecord& audio,
                  const PlayOptions& options, const StartValues& initial, Feed* queue, LayerRole* role) {
  const SoundSettings& settings = sound.settings;
  const Bus bus = options.bus ? options.bus : settings.bus;
  Command command{{.verb = Verb::kPlay, .target = voice, .at = options.at},
                  {{.family = {sound.handle.index, core.groups.bus_or_sfx(bus).index},
                    .volume = std::min(initial.volume, kMaxVolume),
                    .pitch = std::clamp(initial.pitch, kMinPitch, kMaxPitch),
                    .pan = std::clamp(initial.pan, -1.0F, 1.0F),
                    .overlap_gain = initial.overlap_gain,
                    .priority = initial.priority,
                    .low_pass = initial.low_pass,
                    .high_pass = initial.high_pass}}};
  command.order.fade = static_cast<std::int32_t>(initial.fade.count() * core.config.rate + 0.999);
  Launch& launch = command.launch;
  launch.role = role;
  const SoundRecord::Waiter wish{voice, initial.loop, initial.from, launch.pitch};
  if (queue != nullptr) {
    launch.clip = audio.clip.get();
    launch.feed = queue;
  } else if (audio.clip != nullptr) {
    core.library.connect(audio, wish, launch);
  } else {
    launch.from = std::llround(wish.from.count() * kUnknownRate);
    launch.path.exit = wish.loop.on && wish.loop.count == 0 ? kNever : 0;
    audio.waiters.push_back(wish);
    core.library.fetch(audio);
  }

  VoiceRecord& record = core.voices[voice.index];
  place(core, options, sound, command, record);
  record.family = launch.family;
  record.intent.volume = launch.volume;
  core.library.voice_started(sound);
  begin_history(core, command);
  if (options.velocity || options.direction || settings.velocity || settings.direction || !options.sends.empty())
      [[unlikely]] {
    send_with_extras(core, options, settings, command);
  } else {
    core.dispatcher.send_play(command, record);
  }
}

// Under the lock. `queue` replaces the sound's own audio.
Voice start_voice(EngineCore& core, Sound handle, const PlayOptions& options, Feed* queue = nullptr) {
  if (!core.voices.has_spare()) core.collect();
  SoundRecord* const sound = core.library.find(handle);
  if (sound == nullptr) [[unlikely]]
    return refuse_play(core, handle, "the sound's handle is empty, or the sound was unloaded");
  if (options.emitter && core.groups.find(options.emitter) == nullptr) [[unlikely]]
    return refuse_play(core, handle, "its emitter was removed");
  if (!core.dispatcher.admits_play(options.at)) [[unlikely]]
    return refuse_play(core, handle, "too many calls are waiting: see max_queued and max_scheduled");
  if (sound->chooser != nullptr) [[unlikely]]
    return core.design_player.play(*sound, options);
  const Voice voice = core.voices.open(core.renderer.delivered());
  if (!voice) [[unlikely]]
    return refuse_play(core, handle, "the engine has no voice handle left");
  launch_voice(core, voice, *sound, *sound, options, StartValues(options, sound->settings), queue, nullptr);
  return voice;
}

}  // namespace

Voice start_sound(EngineCore& core, Sound sound, const PlayOptions& options) {
  return start_voice(core, sound, options);
}

void start_layer(EngineCore& core, SoundRecord& sound, const PlayOptions& options, const StartValues& initial,
                 const LayerStart& layer) {
  SoundRecord& audio = core.library[layer.source.index];
  core.voices[layer.voice.index].source = layer.source.index;
  core.library.voice_started(audio);
  launch_voice(core, layer.voice, sound, audio, options, initial, nullptr, layer.role);
}

Result<Sound> load_named(Engine& engine, std::string_view name) {
  Result<Sound> sound = engine.load(name);
  if (!sound) return fail(fmt::format("no sound has the id \"{}\", and as a file: {}", name, sound.error().message));
  EngineCore& core = core_of(engine);
  const EngineCore::Lock lock(core);
  core.library.played_paths.insert_or_assign(std::string(name), *sound);
  return sound;
}

Voice Engine::play(Sound sound, const PlayOptions& options) {
  if (!accepts(*core_, options, sound)) return {};
  const EngineCore::Lock lock(*core_);
  return start_voice(*core_, sound, options);
}

Voice Engine::play(std::string_view id_or_path, const PlayOptions& options) {
  if (!accepts(*core_, options, {}, id_or_path)) return {};
  {
    const EngineCore::Lock lock(*core_);
    if (const Sound sound = core_->library.find_named(id_or_path)) return start_voice(*core_, sound, options);
  }
  const Result<Sound> sound = load_named(*this, id_or_path);
  const EngineCore::Lock lock(*core_);
  if (sound) return start_voice(*core_, *sound, options);
  core_->complain("play: " + sound.error().message);
  return refuse_play(*core_, {}, sound.error().message);
}

std::vector<Voice> Engine::play(Tag tag, const PlayOptions& options) {
  std::vector<Voice> voices;
  if (!accepts(*core_, options)) return voices;
  const Batch together = batch();
  for (const Sound sound : sounds(tag)) voices.push_back(play(sound, options));
  return voices;
}

Voice Engine::play(const PcmQueue& queue, const PlayOptions& options) {
  if (!accepts(*core_, options)) return {};
  const EngineCore::Lock lock(*core_);
  if (!queue.feed_->claim()) {
    core_->complain("play: a queue can be played only once");
    return {};
  }
  const Result<Sound> sound = core_->library.add({}, {}, ClipPtr(queue.feed_, &queue.feed_->clip()));
  if (!sound) return {};
  const Voice voice = start_voice(*core_, *sound, options, queue.feed_.get());
  core_->library.forget(*sound);
  return voice;
}

}  // namespace sori

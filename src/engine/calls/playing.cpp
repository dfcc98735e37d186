// Engine: starting voices.

#include <fmt/core.h>

#include "assets/queue_feed.hpp"
#include "engine/calls/playing.hpp"
#include "engine/checks.hpp"
#include "engine/voices/launcher.hpp"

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
  core.complain("play: " + values.complaint());
  refuse_play(core, sound ? sound : core.library.find_id(id), values.complaint());
}

bool accepts(EngineCore& core, const PlayOptions& options, Sound sound = {}, std::string_view id = {}) {
  const Check values = check(options);
  if (values.passed()) [[likely]]
    return true;
  refuse_options(core, values, sound, id);
  return false;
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
  if (core.voices.room() == 0) [[unlikely]]
    return refuse_play(core, handle, "the engine has no voice handle left");
  if (sound->chooser != nullptr) return core.design_player.play(*sound, options);
  Launcher launcher(core, *sound, options);
  const Voice voice = core.voices.open(core.renderer.delivered(), launcher.family());
  launcher.launch(voice, StartValues(options, sound->settings), queue);
  return voice;
}

}  // namespace

Voice start_sound(EngineCore& core, Sound sound, const PlayOptions& options) {
  return start_voice(core, sound, options);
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
  const Voice voice = sound ? start_voice(*core_, *sound, options, queue.feed_.get()) : Voice{};
  sound ? core_->library.forget(*sound) : core_->complain("play: " + sound.error().message);
  if (!voice) queue.feed_->release();
  return voice;
}

}  // namespace sori

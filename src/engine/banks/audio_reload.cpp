#include "engine/banks/audio_reload.hpp"

#include <utility>

#include "engine/core.hpp"
#include "engine/recording/recorder.hpp"

namespace sori {
namespace {

// The old audio fades out in a voice of its own, which the game never hears of.
void cross_over(EngineCore& core, Voice voice, SoundRecord& record, const ClipPtr& old) {
  const auto found = core.mixer.history().find(voice, static_cast<double>(core.mixer.frontier()));
  if (!found || found->segment.loop_exit != kNever || core.voices.room() == 0) return;
  const Voice fading = core.voices.open(core.renderer.delivered(), {.sound = record.handle.index});
  core.library.voice_started(record);
  core.mixer.history().begin(fading.index, {.generation = fading.generation, .rate = 1});
  core.voices.share_holdings(voice.index, fading.index);

  const Segment& segment = found->segment;
  const LoopRegion own = old->info.loop.value_or(LoopRegion{0, old->info.frames});
  const auto converted = [&](Frame frame) { return frame * record.clip->info.rate / old->info.rate; };
  LoopRegion region{converted(segment.loop_start), converted(segment.loop_end)};
  if ((segment.loop_start == own.start && segment.loop_end == own.end) || region.start >= record.clip->info.frames)
    region = {};
  Command command{{.verb = Verb::kSwapClip, .target = voice, .other = fading.index}};
  command.order.value = fading.generation;
  core.library.connect(record, {voice, {true, 0, region}, Seconds(found->position()), 1}, command.launch.audio);
  core.dispatcher.send_urgent(command);
}

// Under the lock.
void replace_clip(EngineCore& core, SoundRecord& record, ClipPtr clip) {
  if (record.clip == nullptr) return core.library.set_ready(record, std::move(clip));
  if (record.clip == clip) return;
  ClipPtr old = std::exchange(record.clip, std::move(clip));
  for (const Voice voice : core.voices.all()) {
    if (core.voices[voice.index].audio() != record.handle.index) continue;
    core.voices.keep(voice.index, old);
    if (!core.voices[voice.index].is_hidden()) cross_over(core, voice, record, old);
  }
  core.discard(std::move(old));
}

}  // namespace

Result<> reload_audio(EngineCore& core, std::string_view path) {
  const FileName file = core.store.resolve(path);
  core.store.forget(file);
  std::vector<std::pair<Sound, Hold>> users;
  {
    const EngineCore::Lock lock(core);
    if (core.recorder) core.recorder->file_reloaded(file.path);
    for (const SoundRecord& record : core.library.records()) {
      if (record.file.path == file.path && record.state != LoadState::kIdle)
        users.emplace_back(record.handle, record.hold);
    }
  }
  for (const auto& [sound, hold] : users) {
    const Result<ClipPtr> clip = core.store.load(file, hold);
    if (!clip) return fail(clip.error());
    const EngineCore::Lock lock(core);
    if (SoundRecord* const record = core.library.find(sound)) replace_clip(core, *record, *clip);
  }
  return {};
}

void take_over_sound(EngineCore& core, Sound sound, Sound model, std::shared_ptr<LayerChooser> chooser) {
  const EngineCore::Lock lock(core);
  SoundRecord* const record = core.library.find(sound);
  const SoundRecord* const from = core.library.find(model);
  if (record == nullptr || from == nullptr || chooser == nullptr) return core.library.drop_sources(chooser.get());
  const SoundSettings before = record->settings;
  const std::shared_ptr<const LayerChooser> old = record->chooser;
  record->configure(from->settings);
  core.library.replace_chooser(*record, std::move(chooser));
  if (old != nullptr) core.design_player.follow_edit(*record, *old->design, before);
  record->file = from->file;
  record->hold = from->hold;
  if (from->clip != nullptr) replace_clip(core, *record, from->clip);
}

}  // namespace sori

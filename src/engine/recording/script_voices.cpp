// A recording's cues that start voices.

#include <fmt/core.h>

#include <cmath>

#include "engine/core.hpp"
#include "engine/recording/script_reader.hpp"

namespace sori {

void ScriptReader::load(File& file) {
  Result<ClipPtr> clip = core_.store.load(core_.store.resolve(file.path), file.recorded.hold);
  file.clip = clip ? clip->get() : nullptr;
  if (!clip) return file.place.problem(clip.error().message);
  script_.clips.emplace(clip->get(), *clip);
  // The game may have had older audio in memory than the file that was fingerprinted.
  if ((*clip)->info.frames != file.recorded.frames || (*clip)->level != file.recorded.level) warn_of_change(file);
}

void ScriptReader::read_clip(KeyReader& keys, JsonValue name, Thing& voice, VoiceAudio& audio) {
  if (std::exchange(voice.has_audio, true)) cue_.problem("the voice has its audio already");
  constexpr Range kFrames{"a frame", 0, kMaxClipFrames};
  LoopRegion loop;
  Frame passes = 0;
  KeyReader::get(keys.fields["loop_start_frame"], loop.start, kFrames);
  KeyReader::get(keys.fields["loop_end_frame"], loop.end, kFrames);
  KeyReader::get(keys.fields["loop_count"], passes, kFrames);
  File* const file = find_file(name);
  if (file != nullptr && !file->clip) load(*file);
  if (file == nullptr || *file->clip == nullptr) return;

  const Clip& clip = **file->clip;
  audio.clip = &clip;
  if (loop == LoopRegion{}) return;
  if (loop.start >= loop.end || loop.end > clip.info.frames) {
    return cue_.problem(fmt::format("the loop does not fit the {} frames of {}", clip.info.frames, file->path));
  }
  audio.path = LoopPath::looped(loop.start, loop.end, passes);
}

void ScriptReader::read_audio(KeyReader& keys, JsonValue name, Thing& voice, VoiceAudio& audio) {
  if (name) {
    read_clip(keys, name, voice, audio);
  } else if (keys.fields["loop"].boolean().value_or(false)) {
    audio.path.exit = kNever;
  }
  const double from = keys.fields["from"].number(-2 * kMaxPosition.count(), 2 * kMaxPosition.count()).value_or(0);
  audio.from = std::llround(from * (audio.clip != nullptr ? audio.clip->info.rate : kUnknownRate));
}

void ScriptReader::read_play(KeyReader& keys, Thing& voice, Step& step) {
  Launch& launch = step.command.launch;
  if (keys.fields["held"].boolean().value_or(false)) {
    step.command.order.other = kConducted;
    voice.is |= kNamedHeldVoice;
  }
  const JsonValue layers = keys.fields["layers"];
  layers ? read_layers(layers, voice, step) : read_audio(keys, keys.fields["audio"], voice, launch.audio);

  const auto index_of = [&](JsonValue name, int kind) {
    const Thing* const group = find(name, kind);
    return group != nullptr ? group->target.index : kNoIndex;
  };
  launch.family = {index_of(keys.fields.required("sound"), kNamedSound),
                   index_of(keys.fields.required("bus"), kNamedBus), index_of(keys.fields["emitter"], kNamedEmitter)};
  const JsonValue position = keys.fields["position"];
  KeyReader::get(position, step.command.order.vector);
  launch.anchor = position ? Anchor::kOwn : launch.family.emitter != kNoIndex ? Anchor::kEmitter : Anchor::kNowhere;
  launch_keys(keys, launch);

  SoundSettings settings;
  spatial_keys(keys, settings.spatial);
  if (const Check values = check(settings); !values.passed()) cue_.problem(values.complaint());
  if (settings.spatial != script_.spatials.back()) script_.spatials.push_back(settings.spatial);
  launch.spatial = &script_.spatials.back();
}

}  // namespace sori

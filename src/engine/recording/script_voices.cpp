// A recording's cues that start voices.

#include <fmt/core.h>

#include <cmath>

#include "engine/core.hpp"
#include "engine/recording/script_reader.hpp"

namespace sori {

void ScriptReader::load(File& file) {
  Result<ClipPtr> clip = core_.store.load(core_.store.resolve(file.path), file.recorded.hold);
  file.clip = &script_.clips.emplace_back(clip.value_or(nullptr));
  if (!clip) return file.place.problem(clip.error().message);
  // The game may have had older audio in memory than the file that was fingerprinted.
  if ((*clip)->info.frames != file.recorded.frames || (*clip)->level != file.recorded.level) warn_of_change(file);
}

void ScriptReader::read_audio(KeyReader& keys, JsonValue name, Thing& voice, Step& step) {
  if (std::exchange(voice.has_audio, true)) cue_.problem("the voice has its audio already");
  constexpr Range kFrames{"a frame", 0, kMaxClipFrames};
  LoopRegion loop;
  Frame passes = 0;
  KeyReader::get(keys.fields["loop_start_frame"], loop.start, kFrames);
  KeyReader::get(keys.fields["loop_end_frame"], loop.end, kFrames);
  KeyReader::get(keys.fields["loop_count"], passes, kFrames);
  File* const file = find_file(name);
  if (file != nullptr && file->clip == nullptr) load(*file);
  if (file == nullptr || *file->clip == nullptr) return;

  const Clip& clip = **file->clip;
  step.command.launch.clip = &clip;
  if (clip.samples == nullptr) step.stream = file->clip;
  if (loop == LoopRegion{}) return;
  if (loop.start >= loop.end || loop.end > clip.info.frames) {
    return cue_.problem(fmt::format("the loop does not fit the {} frames of {}", clip.info.frames, file->path));
  }
  step.command.launch.path = LoopPath::looped(loop.start, loop.end, passes);
}

// The other layers of a play come just before its lead, which ties them together.
void ScriptReader::read_role(JsonValue json, Thing& voice, Step& step) {
  KeyReader keys(json, core_.config.rate);
  LayerRole& role = script_.roles.emplace_back();
  step.command.launch.role = &role;
  voice.is |= kNamedLayer;
  role_keys(keys, role);
  role.file = keys.fields["variation"].unsigned_64().value_or(0);
  const bool is_lead = keys.fields["lead"].boolean().value_or(false);
  keys.fields.finish("a layer");
  if (!is_lead) {
    followers_at_ = step.at;
    followers_.emplace_back(&role, voice.target.index);
    if (followers_.size() == kMaxLayers) json.problem(fmt::format("a play has at most {} layers", kMaxLayers));
    return;
  }
  role.whole = &role;
  role.lead = voice.target.index;
  LayerRole* last = &role;
  for (const auto& [follower, index] : std::exchange(followers_, {})) {
    follower->whole = &role;
    follower->lead = role.lead;
    follower->queue = &role.first_waiting_layer;
    std::exchange(last, follower)->next = index;
  }
}

void ScriptReader::read_play(KeyReader& keys, Thing& voice, Step& step) {
  Launch& launch = step.command.launch;
  if (const JsonValue audio = keys.fields["audio"]) {
    read_audio(keys, audio, voice, step);
  } else if (keys.fields["loop"].boolean().value_or(false)) {
    launch.path.exit = kNever;
  }
  const double from = keys.fields["from"].number(-2 * kMaxPosition.count(), 2 * kMaxPosition.count()).value_or(0);
  launch.from = std::llround(from * (launch.clip != nullptr ? launch.clip->info.rate : kUnknownRate));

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
  if (const JsonValue layer = keys.fields["layer"]) read_role(layer, voice, step);
  if (keys.fields["held"].boolean().value_or(false)) {
    step.command.order.other = kConducted;
    voice.is |= kNamedHeldVoice;
  }

  SoundSettings settings;
  spatial_keys(keys, settings.spatial);
  if (const Check values = check(settings); !values.passed()) cue_.problem(values.complaint());
  if (settings.spatial != script_.spatials.back()) script_.spatials.push_back(settings.spatial);
  launch.spatial = &script_.spatials.back();
}

}  // namespace sori

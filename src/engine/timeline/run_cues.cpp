// What each cue of a timeline has the engine do.

#include <fmt/core.h>

#include "bank/loop_points.hpp"
#include "engine/banks/routing.hpp"
#include "engine/timeline/run.hpp"

namespace sori {

Result<> TimelineRun::post(const Cue& cue, Frame at) {
  ending_.note(cue, turn_);
  const int number = cue.subject.number;
  switch (cue.verb) {
    case Cue::Verb::kPlay:
      return play(cue, at);
    case Cue::Verb::kMusic:
      return change_music(cue, at);
    case Cue::Verb::kEffect:
      return effects_.post(cue, at);
    case Cue::Verb::kSetNamedValue: {
      const auto [name, word] = table_->named_values[cue.detail];
      word.empty() ? engine_.set_parameter(name, cue.value, Seconds(cue.fade), at) : engine_.set_switch(name, word, at);
      break;
    }
    case Cue::Verb::kReport:
      voices_.ask_report(cue, at);
      break;
    case Cue::Verb::kLoad:
      for (const int sound : sounds_.members(cue.subject)) sounds_.load(sound);
      break;
    case Cue::Verb::kUnload:
      for (const int sound : sounds_.members(cue.subject)) sounds_.unload(sound, at);
      break;
    case Cue::Verb::kAddToTag:
      sounds_.add_to_tag(cue.detail, number, at);
      break;
    case Cue::Verb::kRemoveFromTag:
      sounds_.remove_from_tag(cue.detail, number, at);
      break;
    case Cue::Verb::kClearTag:
      for (const int sound : sounds_.members(cue.subject)) sounds_.remove_from_tag(number, sound, at);
      break;
    default:
      if (space_.post(cue, at)) break;
      if (cue.subject.kind == Cue::Subject::Kind::kEmitter) {
        post_verb(cue, space_.emitter(number), at);
      } else if (cue.subject.kind != Cue::Subject::Kind::kName) {
        post_verb(cue, sounds_.target(cue.subject), at);
      } else if (const auto& named = voices_.named(number)) {
        for (const PlayedVoice* played : *named) {
          if (!space_.post(cue, played->voice, at)) post_verb(cue, played->voice, at);
        }
      } else {
        warn(cue, fmt::format("{} has not been played yet, so this does nothing", quote(table_->voice_names[number])));
      }
  }
  return {};
}

Result<PlayOptions> TimelineRun::prepare_play(const Cue& cue, const PlayEntry& entry, int sound, Frame at) {
  const auto& [keys, name, emitter] = entry;
  for (const int tag : keys.tags) sounds_.add_to_tag(tag, sound, at);
  PlayOptions options{.volume = keys.volume,
                      .pitch = keys.pitch,
                      .pan = keys.pan,
                      .loop = keys.loop,
                      .bus = keys.bus ? sounds_.bus(*keys.bus) : Bus(),
                      .priority = keys.priority,
                      .at = at};
  options.sends = sends_of(keys.sends, sounds_.buses());
  if (emitter) options.emitter = space_.emitter(*emitter);
  if (keys.space) keys.space->apply_to(options, sounds_.settings(sound).spatial);
  if (keys.from) options.from = Seconds(*keys.from);
  if (keys.fade) options.fade = Seconds(*keys.fade);
  if (keys.loop == true) options.loop_count = keys.loop_count;
  if (keys.loop == true && keys.has_loop_points()) {
    const auto region = loop_region(keys, sounds_.clip(sound), sounds_.settings(sound).loop_region);
    if (!region) return fail(fmt::format("{}: {}", cue.place.describe(), region.error().message));
    options.loop_region = *region;
  }
  const Sound handle = sounds_.use(sound);
  // A stream that is not ready there only starts a little late, so a failure needs no handling.
  if (!is_offline_ && keys.from > 0.0) static_cast<void>(engine_.prepare(handle, *options.from));
  return options;
}

Result<> TimelineRun::play(const Cue& cue, Frame at) {
  --plays_left_;
  const PlayEntry& entry = table_->plays[cue.detail];
  if (entry.name) voices_.reuse_name(*entry.name);
  for (const int sound : sounds_.members(cue.subject)) {
    const Result<PlayOptions> options = prepare_play(cue, entry, sound, at);
    if (!options) return fail(options.error());
    voices_.add({engine_.play(sounds_.handle(sound), *options), &cue, turn_, sound}, entry.name);
  }
  return {};
}

Result<> TimelineRun::change_music(const Cue& cue, Frame at) {
  if (starts_a_voice(cue)) --plays_left_;
  const MusicCue& music = table_->music_cues[cue.detail];
  Result<PlayOptions> options = PlayOptions();
  for (const int sound : table_->bank.score.sounds_of(music.music)) {
    if (music.play && options) options = prepare_play(cue, table_->plays[*music.play], sound, at);
  }
  if (!options) return fail(options.error());
  return music_.post(cue, *options, at, turn_);
}

void TimelineRun::post_verb(const Cue& cue, Target target, Frame at) {
  const Seconds fade(cue.fade);
  const auto value = static_cast<float>(cue.value);
  // clang-format off
  switch (cue.verb) {
    case Cue::Verb::kStop:           engine_.stop(target, fade, at); break;
    case Cue::Verb::kPause:          engine_.pause(target, fade, at); break;
    case Cue::Verb::kResume:         engine_.resume(target, fade, at); break;
    case Cue::Verb::kSeek:           engine_.seek(target, Seconds(cue.value), fade, at); break;
    case Cue::Verb::kMute:           engine_.mute(target, fade, at); break;
    case Cue::Verb::kUnmute:         engine_.unmute(target, fade, at); break;
    case Cue::Verb::kSetVolume:      engine_.set_volume(target, value, fade, at); break;
    case Cue::Verb::kMultiplyVolume: engine_.multiply_volume(target, value, fade, at); break;
    case Cue::Verb::kSetPitch:       engine_.set_pitch(target, value, fade, at); break;
    case Cue::Verb::kSetPan:         engine_.set_pan(target, value, fade, at); break;
    case Cue::Verb::kSetSend:        static_cast<void>(engine_.set_send(target, sounds_.bus(cue.detail), value, fade, at)); break;
    case Cue::Verb::kSetLowPass:     engine_.set_low_pass(target, value, fade, at); break;
    case Cue::Verb::kSetHighPass:    engine_.set_high_pass(target, value, fade, at); break;
    case Cue::Verb::kSetOcclusion:   engine_.set_occlusion(target, value, fade, at); break;
    case Cue::Verb::kSetVoiceParameter:
      engine_.set_parameter({target.index, target.generation}, table_->named_values[cue.detail].name, cue.value, fade, at);
      break;
    case Cue::Verb::kFinishLoop:     engine_.finish_loop(target, at); break;
    default: break;
  }
  // clang-format on
}

}  // namespace sori

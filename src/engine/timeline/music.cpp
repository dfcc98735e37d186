#include "engine/timeline/music.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace sori {

Result<> TimelineMusic::call(const MusicCue& cue, const PlayOptions& play, Frame at) {
  using enum MusicCue::Verb;
  const MusicTime when{cue.on, at};
  MusicSource source;
  if (cue.music.sound) source = sounds_.use(*cue.music.sound);
  if (cue.music.playlist) source = table_.bank.score.playlist_names[*cue.music.playlist];
  const MusicOptions options{.at = when,
                             .fade = cue.fade,
                             .bridge = cue.bridge ? sounds_.use(*cue.bridge) : Sound(),
                             .equal_power = cue.equal_power,
                             .tempo = cue.tempo,
                             .play = play};
  // clang-format off
  switch (cue.verb) {
    case kPlay:          return engine_.play_music(source, options);
    case kPush:          return engine_.push_music(source, options);
    case kStinger:       return engine_.play_stinger(source, when, play);
    case kPop:           return engine_.pop_music(when, cue.fade);
    case kStop:          return engine_.stop_music(when, cue.fade);
    case kScene:         return engine_.enter_scene(cue.name, when, cue.fade);
    case kStartSnapshot: return engine_.start_snapshot(cue.name, cue.fade, at);
    case kStopSnapshot:  return engine_.stop_snapshot(cue.name, cue.fade, at);
  }
  // clang-format on
  return {};
}

Result<> TimelineMusic::post(const Cue& cue, const PlayOptions& play, Frame at, std::size_t turn) {
  const MusicCue& music = table_.music_cues[cue.detail];
  const std::vector<int> members = table_.bank.score.sounds_of(music.music);
  const PlayEntry* const entry = music.play ? &table_.plays[*music.play] : nullptr;
  for (const int member : members) sounds_.use(member);
  if (const Result<> called = call(music, play, at); !called) {
    return fail(fmt::format("{}: {}", cue.place.describe(), called.error().message));
  }
  if (!music.music.is_silence() && (music.verb != MusicCue::Verb::kStinger || last_start_ == nullptr)) {
    last_start_ = &cue;
  }
  playing_ = engine_.music();
  if (entry == nullptr || !entry->name) return {};

  // If the track turns out to be playing already, the name must mean that voice. So it stands for each that may be.
  voices_.reuse_name(*entry->name);
  for (const MusicVoice& voice : playing_) {
    const auto sound = std::ranges::find(members, voice.sound, [&](int number) { return sounds_.handle(number); });
    if (sound != members.end()) voices_.add({voice.voice, &cue, turn, *sound}, entry->name);
  }
  return {};
}

void TimelineMusic::update() {
  if (playing_.empty()) return;
  playing_ = engine_.music();
  // A voice that is stopped at once leaves the list before its last ramp has been heard.
  told_by_ = engine_.earliest_frame() + engine_.to_frames(10 * kDeclick);
}

Result<> TimelineMusic::check_ending() const {
  const auto endless = std::ranges::find(playing_, true, &MusicVoice::endless);
  if (endless == playing_.end()) return {};
  const char* why = endless->role == MusicVoice::Role::kPushed             ? "what was pushed is never popped"
                    : engine_.state(endless->voice) == VoiceState::kPaused ? "it is left paused"
                                                                           : "it loops";
  return fail(fmt::format(R"({}: the music never ends, because {}; stop it, or give the timeline a "length")",
                          last_start_->place.describe(), why));
}

}  // namespace sori

#pragma once

#include <hwy/base.h>

#include <algorithm>
#include <cmath>
#include <new>

#include "engine/core.hpp"
#include "engine/voices/start_values.hpp"

namespace sori {

/// Starts the voices of one play, under the lock. What its layers share is worked out once, and the rest is inlined,
/// for a play's time is all in bookkeeping.
class Launcher {
 public:
  HWY_INLINE Launcher(EngineCore& core, SoundRecord& sound, const PlayOptions& options)
      : core_(core),
        sound_(sound),
        options_(options),
        frame_seconds_(1.0 / core.config.rate),
        due_(core.dispatcher.frame_for(options.at)),
        bus_(core.groups.bus_or_sfx(options.bus ? options.bus : sound.settings.bus).index),
        occlusion_(options.occlusion.value_or(sound.settings.occlusion)),
        relative_(options.relative.value_or(sound.settings.relative)),
        is_placed_(options.emitter || options.position || sound.settings.position || options.spatial || sound.shaped),
        has_extras_(options.velocity || options.direction || sound.settings.velocity || sound.settings.direction ||
                    !options.sends.empty()) {}

  /// The frame that the play is for, or kNow.
  Frame due() const { return due_; }

  /// `audio` is the sound itself, unless that is designed, when the voice has a `role`. A `queue` replaces the audio.
  HWY_INLINE void launch(Voice voice, VoiceRecord& record, SoundRecord& audio, const StartValues& initial,
                         LayerRole* role, Feed* queue = nullptr) {
    const float volume = std::min(initial.volume, kMaxVolume);
    const float pitch = std::clamp(initial.pitch, kMinPitch, kMaxPitch);
    const Family family{sound_.handle.index, bus_};
    Command& command = *::new (core_.mixer.draft())
                           Command{{.verb = Verb::kPlay,
                                    .target = voice,
                                    .fade = static_cast<std::int32_t>(initial.fade.count() * core_.config.rate + 0.999),
                                    .at = options_.at},
                                   {{.clip = audio.clip.get(),
                                     .feed = queue,
                                     .spatial = &core_.world.profiles[0],
                                     .role = role,
                                     .family = family,
                                     .volume = volume,
                                     .pitch = pitch,
                                     .pan = std::clamp(initial.pan, -1.0F, 1.0F),
                                     .overlap_gain = initial.overlap_gain,
                                     .priority = initial.priority,
                                     .low_pass = initial.low_pass,
                                     .high_pass = initial.high_pass,
                                     .occlusion = occlusion_,
                                     .relative = relative_}}};
    record.family = family;
    record.intent.volume = volume;
    const Launch& launch = command.launch;
    const bool is_whole_clip = launch.clip != nullptr && launch.clip->samples != nullptr && !initial.loop.on &&
                               initial.from == Seconds::zero();
    if (!is_whole_clip && queue == nullptr) connect(audio, {voice, initial.loop, initial.from, pitch}, command.launch);
    if (is_placed_) place(command, record);
    core_.library.voice_started(sound_);

    // So that the song clock has an answer before the mixer has heard of the voice.
    const int clip_rate = launch.clip != nullptr ? launch.clip->info.rate : kUnknownRate;
    Segment first{.frame = due_,
                  .place = static_cast<double>(launch.from),
                  .speed = static_cast<double>(pitch) * clip_rate * frame_seconds_,
                  .generation = voice.generation,
                  .rate = static_cast<std::uint32_t>(clip_rate)};
    if (launch.clip != nullptr) first.set_path(launch.path);
    core_.mixer.history().begin(voice.index, first);

    has_extras_ ? send_with_extras(command) : core_.dispatcher.send_play(command, record);
  }

 private:
  /// Fills in what the voice reads, or has it wait for its audio.
  void connect(SoundRecord& audio, const SoundRecord::Waiter& wish, Launch& launch);
  void place(Command& command, VoiceRecord& record);
  void send_with_extras(const Command& play);

  EngineCore& core_;
  SoundRecord& sound_;
  const PlayOptions& options_;
  double frame_seconds_;
  Frame due_;
  std::uint32_t bus_;
  float occlusion_;
  bool relative_;
  bool is_placed_;
  bool has_extras_;
};

}  // namespace sori

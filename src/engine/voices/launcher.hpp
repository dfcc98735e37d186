#pragma once

#include <hwy/base.h>

#include <algorithm>
#include <cmath>
#include <new>

#include "engine/core.hpp"
#include "engine/voices/start_values.hpp"

namespace sori {

/// Sends one play to the mixer, under the lock. It is inlined, for a play's time is all in bookkeeping.
class Launcher {
 public:
  /// The voices of a designed sound, which have their audio already.
  struct Layers {
    LayerLaunch* lead;
    int count;
    Frame cooldown;
    Frame merge;
  };

  HWY_INLINE Launcher(EngineCore& core, SoundRecord& sound, const PlayOptions& options)
      : core_(core),
        sound_(sound),
        options_(options),
        frame_seconds_(1.0 / core.config.rate),
        due_(core.dispatcher.frame_for(options.at)),
        bus_(core.groups.bus_or_sfx(options.bus ? options.bus : sound.settings.bus).index) {}

  /// The frame that the play is for, or kNow.
  Frame due() const { return due_; }
  Family family() const { return {sound_.handle.index, bus_}; }

  /// For a plain sound. A `queue` replaces its audio.
  HWY_INLINE void launch(Voice voice, const StartValues& initial, Feed* queue) {
    Command& command = draft(voice, initial, {nullptr, 1, 0, -1});
    VoiceAudio& audio = command.launch.audio;
    audio.clip = sound_.clip.get();
    audio.feed = queue;
    if ((!sound_.is_in_memory() || !initial.is_whole_clip()) && queue == nullptr)
      connect(sound_, {voice, initial.loop, initial.from, command.launch.pitch}, audio);
    begin_history(voice, audio, command.launch.pitch);
    send(command, 1);
  }

  HWY_INLINE void launch(const Layers& layers, const StartValues& initial) {
    const LayerLaunch& lead = *layers.lead;
    begin_history(lead.voice, lead.audio, initial.held_pitch(lead.values.pitch));
    send(draft(lead.voice, initial, layers), layers.count);
  }

  /// Fills in what a voice reads from `record`, or has it wait for that to load.
  void connect(SoundRecord& record, const SoundRecord::Waiter& wish, VoiceAudio& audio) const;

  /// So that the song clock has an answer before the mixer has heard of the voice.
  HWY_INLINE void begin_history(Voice voice, const VoiceAudio& audio, float pitch) const {
    const int clip_rate = audio.clip != nullptr ? audio.clip->info.rate : kUnknownRate;
    Segment first{.frame = due_,
                  .place = static_cast<double>(audio.from),
                  .speed = static_cast<double>(pitch) * clip_rate * frame_seconds_,
                  .generation = voice.generation,
                  .rate = static_cast<std::uint32_t>(clip_rate)};
    if (audio.clip != nullptr) first.set_path(audio.path);
    core_.mixer.history().begin(voice.index, first);
  }

 private:
  HWY_INLINE Command& draft(Voice voice, const StartValues& initial, const Layers& layers) const {
    return *::new (core_.mixer.draft())
        Command{{.verb = Verb::kPlay,
                 .target = voice,
                 .fade = static_cast<std::int32_t>(initial.fade.count() * core_.config.rate + 0.999),
                 .at = options_.at},
                {{.spatial = &core_.world.profiles[0],
                  .layers = layers.lead,
                  .cooldown = layers.cooldown,
                  .merge = layers.merge,
                  .family = family(),
                  .volume = std::min(initial.volume, kMaxVolume),
                  .pitch = initial.held_pitch(),
                  .pan = std::clamp(initial.pan, -1.0F, 1.0F),
                  .overlap_gain = initial.overlap_gain,
                  .priority = initial.priority,
                  .low_pass = initial.low_pass,
                  .high_pass = initial.high_pass,
                  .occlusion = options_.occlusion.value_or(sound_.settings.occlusion),
                  .relative = options_.relative.value_or(sound_.settings.relative)}}};
  }

  HWY_INLINE void send(Command& command, int voices) const {
    const SoundSettings& settings = sound_.settings;
    VoiceRecord& record = core_.voices[command.order.target.index];
    record.intent.volume = command.launch.volume;
    if (options_.emitter || options_.position || settings.position || options_.spatial || sound_.shaped)
      place(command, record);
    core_.library.voice_started(sound_, voices);
    const bool has_extras =
        options_.velocity || options_.direction || settings.velocity || settings.direction || !options_.sends.empty();
    has_extras ? send_with_extras(command, record) : core_.dispatcher.send_play(command, record);
  }

  void place(Command& command, VoiceRecord& record) const;
  void send_with_extras(Command& play, VoiceRecord& record) const;

  EngineCore& core_;
  SoundRecord& sound_;
  const PlayOptions& options_;
  double frame_seconds_;
  Frame due_;
  std::uint32_t bus_;
};

}  // namespace sori

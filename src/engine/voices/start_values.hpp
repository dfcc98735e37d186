#pragma once

#include <algorithm>

#include "engine/library.hpp"
#include "sori/sound.hpp"
#include "sori/voice.hpp"

namespace sori {

/// The numbers that a voice starts with. A designed play changes these few, and so need not copy all its options.
struct StartValues {
  StartValues(const PlayOptions& options, const SoundSettings& settings)
      : volume(options.volume * settings.volume),
        pitch(options.pitch * settings.pitch),
        pan(options.pan.value_or(settings.pan)),
        overlap_gain(settings.overlap_gain.value_or(-1)),
        priority(options.priority.value_or(settings.priority)),
        low_pass(options.low_pass.value_or(settings.low_pass)),
        high_pass(options.high_pass.value_or(settings.high_pass)),
        from(options.from.value_or(settings.from)),
        fade(options.fade.value_or(settings.fade)) {
    if (options.loop.value_or(options.loop_count || options.loop_region || settings.loop))
      loop = loop_of(options, settings);
  }

  static LoopRequest loop_of(const PlayOptions& options, const SoundSettings& settings) {
    return {true, options.loop_count.value_or(settings.loop_count),
            options.loop_region.value_or(settings.loop_region.value_or(LoopRegion{}))};
  }

  bool is_whole_clip() const { return !loop.on && from == Seconds::zero(); }
  /// Within its limits, and then the same times a layer's.
  float held_pitch() const { return std::clamp(pitch, kMinPitch, kMaxPitch); }
  float held_pitch(float layers) const { return std::clamp(held_pitch() * layers, kMinPitch, kMaxPitch); }

  float volume;
  float pitch;
  float pan;
  /// Negative for the default rule.
  float overlap_gain;
  int priority;
  float low_pass;
  float high_pass;
  Seconds from;
  Seconds fade;
  LoopRequest loop;
};

}  // namespace sori

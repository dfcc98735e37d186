#pragma once

// Options for voices and sounds.

#include "sori/c/basics.h"

#ifdef __cplusplus
extern "C" {
#endif
// NOLINTBEGIN(modernize-use-using,readability-identifier-naming): this is C.

typedef int32_t sori_rolloff;
enum { SORI_ROLLOFF_INVERSE = 0, SORI_ROLLOFF_LINEAR = 1, SORI_ROLLOFF_EXPONENTIAL = 2, SORI_ROLLOFF_CURVE = 3 };

typedef struct sori_curve_point {
  float distance, gain;
} sori_curve_point;

/// How a sound behaves once it has a position.
typedef struct sori_spatial {
  sori_stamp stamp;
  sori_bool enabled;  ///< On. Off plays it as 2D even when it is given a position.
  float blend;        ///< From 0, as if it had no position, to the default of 1.
  sori_rolloff rolloff;
  float rolloff_factor;  ///< 1.
  float min_distance;    ///< It is at full level within this. Unset: one metre.
  float max_distance;    ///< It is silent beyond this. Unset: none, or if linear 100 times `min_distance`.
  uint32_t curve_count;
  const sori_curve_point* curve;  ///< For SORI_ROLLOFF_CURVE, in order of distance.
  float cone_inner, cone_outer;   ///< Full angles in degrees: 360.
  float cone_gain;                ///< The gain outside `cone_outer`.
  float radius;                   ///< The size of the source.
  float spread;                   ///< From 0, a point, to 1, all around.
  float doppler, air_absorption;  ///< These multiply those of the space: 1.
} sori_spatial;
SORI_API sori_spatial sori_spatial_defaults(void);

typedef struct sori_send {
  sori_bus to;
  float level;
} sori_send;

/// How to start a voice. Each field from `pan` to `high_pass` starts unset, and then comes from the sound's settings.
typedef struct sori_play_options {
  sori_stamp stamp;
  float volume;  ///< Times the sound's own: 1.
  float pitch;   ///< Times the sound's own: 1.

  float pan;         ///< From -1 (left) to 1 (right).
  double from;       ///< Where in the sound to start. A negative time is a silent lead-in.
  double fade;       ///< The length of a fade-in.
  int32_t priority;  ///< When voices run short, a higher one wins.
  sori_bool loop;
  sori_frame loop_start, loop_end;  ///< These replace the sound's loop points, and turn `loop` on.
  int32_t loop_count;               ///< How many times the loop is heard. 0 is for ever. Setting it turns `loop` on.
  sori_bool relative;               ///< Its position is measured from the listener's head.
  sori_vec3 position;               ///< Makes it a 3D sound at this place.
  sori_vec3 velocity;
  sori_vec3 direction;
  float occlusion;
  float low_pass, high_pass;  ///< In hertz. 0 is off.

  sori_frame at;                ///< The engine frame to start on.
  sori_bus bus;                 ///< 0 is the sound's.
  sori_emitter emitter;         ///< Makes it a 3D sound that follows this.
  const sori_spatial* spatial;  ///< Replaces the whole of the sound's.
  const sori_send* sends;
  uint32_t send_count;
} sori_play_options;
SORI_API sori_play_options sori_play_options_defaults(void);

/// From `beat` on, a new tempo, a new metre, or both. One that is unset stays as it was.
typedef struct sori_tempo_change {
  double beat;
  double bpm;
  int32_t beats_per_bar;
} sori_tempo_change;

typedef struct sori_tempo {
  sori_stamp stamp;
  int32_t beats_per_bar;  ///< 4.
  double bpm;             ///< 120.
  double first_beat;      ///< Where beat 0 is in the clip.
  const sori_tempo_change* changes;
  uint32_t change_count;
} sori_tempo;
SORI_API sori_tempo sori_tempo_defaults(void);

typedef struct sori_sound_settings {
  sori_stamp stamp;
  /// A copy that starts while n others play gets this gain to the power n, so 1 leaves all copies at full level. Unset:
  /// only copies that start in step are turned down.
  float overlap_gain;
  /// What each voice starts from. It cannot have `at`, `emitter` or `sends`; sori_set_send takes a sound.
  sori_play_options play;
  const sori_tempo* tempo;  ///< Its beats and bars as music.
  sori_bool music_loops;    ///< Whether it loops as music: on.
} sori_sound_settings;
SORI_API sori_sound_settings sori_sound_settings_defaults(void);

// NOLINTEND(modernize-use-using,readability-identifier-naming)
#ifdef __cplusplus
}
#endif

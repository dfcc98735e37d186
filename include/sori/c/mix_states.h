#pragma once

// Mix states, parameters and switches.
//
// Setting a name again replaces it. A bank can define all of these. A snapshot's or a scene's own fade is used where a
// call's `fade` is SORI_UNSET.

#include "sori/c/music.h"

#ifdef __cplusplus
extern "C" {
#endif
// NOLINTBEGIN(modernize-use-using,readability-identifier-naming): this is C.

/// A bus falls to `volume` while any voice is audible on the bus `by`. A volume of 1 turns that off.
typedef struct sori_duck {
  sori_stamp stamp;
  float volume;  ///< 0.25.
  sori_bus by;
  double attack;   ///< 0.05.
  double release;  ///< 0.5.
} sori_duck;
SORI_API sori_duck sori_duck_defaults(void);
SORI_API sori_bool sori_set_duck(sori_engine* engine, sori_bus bus, const sori_duck* duck, char** error);

typedef struct sori_snapshot_level {
  sori_bus bus;
  float volume;  ///< Times the bus's own.
} sori_snapshot_level;
typedef struct sori_snapshot_send {
  sori_bus from;
  sori_send send;
} sori_snapshot_send;
typedef struct sori_snapshot_effect {
  sori_bus bus;
  const char* effect;     ///< The effect's name on that bus.
  const char* parameter;  ///< One of its parameters, or "bypass" with a value of 1 or 0.
  float value;
} sori_snapshot_effect;
typedef struct sori_snapshot {
  sori_stamp stamp;
  uint32_t level_count, send_count, effect_count;
  const sori_snapshot_level* levels;
  const sori_snapshot_send* sends;
  const sori_snapshot_effect* effects;
  double fade;  ///< In and out: 0.5.
} sori_snapshot;
SORI_API sori_snapshot sori_snapshot_defaults(void);
SORI_API sori_bool sori_set_snapshot(sori_engine* engine, const char* name, const sori_snapshot* snapshot,
                                     char** error);
SORI_API sori_bool sori_start_snapshot(sori_engine* engine, const char* name, double fade, sori_frame at, char** error);
SORI_API sori_bool sori_stop_snapshot(sori_engine* engine, const char* name, double fade, sori_frame at, char** error);

typedef struct sori_scene {
  sori_stamp stamp;
  sori_bool stop_music;        ///< For a scene with no `music`.
  const char* music;           ///< Without it, the music goes on.
  const char* snapshot;        ///< It is on until the next scene.
  const char* const* preload;  ///< Ids, and tags as "tag:NAME".
  uint32_t preload_count;
  sori_music_point on;
  double fade;  ///< For the music and the snapshots. Unset: their own.
} sori_scene;
SORI_API sori_scene sori_scene_defaults(void);
SORI_API sori_bool sori_set_scene(sori_engine* engine, const char* name, const sori_scene* scene, char** error);
/// SORI_AT_ONCE leaves the point to the scene.
SORI_API sori_bool sori_enter_scene(sori_engine* engine, const char* name, sori_music_point on, double fade,
                                    sori_frame at, char** error);

/// Moves a parameter, and with it every voice whose sound has a curve for it. A parameter starts at 0.
SORI_API void sori_set_parameter(sori_engine* engine, const char* name, double value, double fade, sori_frame at);
/// The same for one voice, which from then on ignores the global value.
SORI_API void sori_set_voice_parameter(sori_engine* engine, sori_voice voice, const char* name, double value,
                                       double fade, sori_frame at);
/// The value last set, for the voice if it is not 0 and has its own.
SORI_API double sori_get_parameter(sori_engine* engine, const char* name, sori_voice voice);
/// Chooses the case that later plays take, such as "grass" for "surface".
SORI_API void sori_set_switch(sori_engine* engine, const char* name, const char* value, sori_frame at);

// NOLINTEND(modernize-use-using,readability-identifier-naming)
#ifdef __cplusplus
}
#endif

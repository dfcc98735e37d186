#pragma once

// Music.
//
// Music is named: by a playlist, or else a sound's id, or else the path of a file. A change comes on the first point
// `on` of the old music from frame `at`. A failure is always logged, and changes nothing. A `fade` may be
// SORI_UNSET, for 1 s with a change at once and none with one on a point.

#include "sori/c/options.h"

#ifdef __cplusplus
extern "C" {
#endif
// NOLINTBEGIN(modernize-use-using,readability-identifier-naming): this is C.

typedef int32_t sori_music_point;
enum { SORI_AT_ONCE = 0, SORI_NEXT_BEAT = 1, SORI_NEXT_BAR = 2, SORI_NEXT_MARKER = 3, SORI_MUSIC_END = 4 };

typedef struct sori_music_options {
  sori_stamp stamp;
  sori_music_point on;
  sori_frame at;
  double fade;              ///< The crossfade: unset.
  sori_bool loop;           ///< Unset: as the sound or the playlist says.
  sori_bool equal_power;    ///< On. Turn it off for two mixes of one recording.
  const char* bridge;       ///< A piece that is played once in between.
  const sori_tempo* tempo;  ///< Replaces the sound's.
  sori_play_options play;   ///< The volume, start offset and so on. Its `at` and `fade` are not used.
} sori_music_options;
SORI_API sori_music_options sori_music_options_defaults(void);

SORI_API sori_bool sori_play_music(sori_engine* engine, const char* name, const sori_music_options* options,
                                   char** error);
/// The same, remembering the old music and where it was, for sori_pop_music to go back to.
SORI_API sori_bool sori_push_music(sori_engine* engine, const char* name, const sori_music_options* options,
                                   char** error);
SORI_API sori_bool sori_pop_music(sori_engine* engine, sori_music_point on, double fade, sori_frame at, char** error);
SORI_API sori_bool sori_stop_music(sori_engine* engine, sori_music_point on, double fade, sori_frame at, char** error);
/// Plays a sound over the music, on the first such point from the `at` of its options.
SORI_API sori_bool sori_play_stinger(sori_engine* engine, const char* name, sori_music_point on,
                                     const sori_play_options* options, char** error);

typedef struct sori_playlist {
  sori_stamp stamp;
  uint32_t id_count;
  const char* const* ids;
  sori_bool shuffle;
  sori_bool loop;  ///< On.
} sori_playlist;
SORI_API sori_playlist sori_playlist_defaults(void);
SORI_API sori_bool sori_set_playlist(sori_engine* engine, const char* name, const sori_playlist* playlist,
                                     char** error);

typedef int32_t sori_music_role;
enum { SORI_ROLE_WAITING = 0, SORI_ROLE_CURRENT = 1, SORI_ROLE_LEAVING = 2, SORI_ROLE_PUSHED = 3 };
typedef struct sori_music_voice {
  sori_voice voice;
  sori_sound sound;
  sori_music_role role;
  sori_bool endless;
} sori_music_voice;
/// The voices of the music, oldest request first. The verbs take them like any other.
SORI_API uint32_t sori_get_music(sori_engine* engine, sori_music_voice* out, uint32_t capacity);

// NOLINTEND(modernize-use-using,readability-identifier-naming)
#ifdef __cplusplus
}
#endif

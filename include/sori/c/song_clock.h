#pragma once

// The song clock.
//
// The song time and the beat that the player hears. It follows the music by itself. Beats and bars count from 0.

#include "sori/c/options.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Now, in nanoseconds on the machine's steady clock.
SORI_API int64_t sori_host_time(void);

/// Makes this voice the song, or with 0 none, when the player hears frame `at`.
SORI_API sori_bool sori_clock_follow(sori_engine* engine, sori_voice voice, const sori_tempo* tempo, sori_frame at,
                                     char** error);
SORI_API sori_voice sori_clock_voice(sori_engine* engine);
SORI_API double sori_clock_time(sori_engine* engine);
SORI_API double sori_clock_beat(sori_engine* engine);
SORI_API double sori_clock_bar(sori_engine* engine);
/// The tempo at the beat that the player hears.
SORI_API double sori_clock_bpm(sori_engine* engine);
/// What the player heard at a moment of the last few seconds, such as a key press, or will hear at one soon to come.
SORI_API double sori_clock_time_at(sori_engine* engine, int64_t host_time);
SORI_API double sori_clock_beat_at(sori_engine* engine, int64_t host_time);
/// The frame, for the `at` of any call, on which the song next reaches this place. SORI_NOW with no song.
SORI_API sori_frame sori_clock_frame_of(sori_engine* engine, double song_time);
SORI_API sori_frame sori_clock_frame_of_beat(sori_engine* engine, double beat);
/// The frame of the first beat that a call made now can still meet. `every` picks the grid: 0.5 for half beats.
SORI_API sori_frame sori_clock_next_beat(sori_engine* engine, double every);
SORI_API sori_frame sori_clock_next_bar(sori_engine* engine);

#ifdef __cplusplus
}
#endif

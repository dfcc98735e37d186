#pragma once

// Loading sounds.

#include "sori/c/options.h"

#ifdef __cplusplus
extern "C" {
#endif
// NOLINTBEGIN(modernize-use-using,readability-identifier-naming): this is C.

typedef int32_t sori_hold;
enum { SORI_HOLD_AUTO = 0, SORI_HOLD_DECODED = 1, SORI_HOLD_COMPRESSED = 2, SORI_HOLD_STREAMED = 3 };

typedef struct sori_load_options {
  sori_stamp stamp;
  sori_hold hold;
  const char* id;                ///< A name to play it by.
  sori_sound_settings settings;  ///< Taken from the first load only.
} sori_load_options;
SORI_API sori_load_options sori_load_options_defaults(void);

/// Loading the same file again returns the same sound, and counts one more load.
SORI_API sori_sound sori_load(sori_engine* engine, const char* path, const sori_load_options* options, char** error);
/// The same in the background. The sound can be played at once, and a notification follows.
SORI_API sori_sound sori_load_async(sori_engine* engine, const char* path, const sori_load_options* options);
/// Counts a load of the file without reading it until it is played or preloaded.
SORI_API sori_sound sori_declare(sori_engine* engine, const char* path, const sori_load_options* options);
/// Loads the bytes of an audio file.
SORI_API sori_sound sori_load_memory(sori_engine* engine, const void* bytes, uint64_t size,
                                     const sori_load_options* options, char** error);
/// Makes a sound from interleaved samples. `sample_count` is frames times channels.
SORI_API sori_sound sori_load_pcm(sori_engine* engine, const float* samples, uint64_t sample_count, int32_t rate,
                                  int32_t channels, const sori_load_options* options, char** error);
SORI_API sori_sound sori_load_pcm16(sori_engine* engine, const int16_t* samples, uint64_t sample_count, int32_t rate,
                                    int32_t channels, const sori_load_options* options, char** error);

/// Takes back one load of a sound, or of each sound in a tag. The last one fades out its voices and frees it.
SORI_API void sori_unload(sori_engine* engine, sori_target sound_or_tag);
/// Starts loading, in the background, whatever is not in memory.
SORI_API void sori_preload(sori_engine* engine, sori_target sound_or_tag);
/// Keeps the audio at `from` in memory, so that a stream can start or seek there with nothing missed.
SORI_API sori_bool sori_prepare(sori_engine* engine, sori_sound sound, double from, char** error);
SORI_API sori_sound sori_find_sound(sori_engine* engine, const char* id);
/// Replaces what the sound's future voices start from.
SORI_API void sori_configure(sori_engine* engine, sori_sound sound, const sori_sound_settings* settings);

typedef int32_t sori_load_state;
enum { SORI_LOAD_UNLOADED = 0, SORI_LOAD_IDLE = 1, SORI_LOAD_LOADING = 2, SORI_LOAD_READY = 3, SORI_LOAD_FAILED = 4 };
SORI_API sori_load_state sori_get_load_state(sori_engine* engine, sori_sound sound);

typedef struct sori_progress {
  int32_t ready, failed, total;
} sori_progress;
/// How far the sounds of a tag have loaded. Returns whether each is ready or has failed.
SORI_API sori_bool sori_get_progress(sori_engine* engine, sori_tag tag, sori_progress* out);

typedef struct sori_sound_info {
  double length;
  sori_frame frames;
  sori_frame loop_start, loop_end;  ///< The file's own loop points, or both 0.
  uint64_t bytes;                   ///< The memory that it takes.
  int32_t rate, channels;
  sori_hold hold;
} sori_sound_info;
/// Returns 0, and gives zeros, unless the sound is ready.
SORI_API sori_bool sori_get_sound_info(sori_engine* engine, sori_sound sound, sori_sound_info* out);

// NOLINTEND(modernize-use-using,readability-identifier-naming)
#ifdef __cplusplus
}
#endif

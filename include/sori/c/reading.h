#pragma once

// What voices are doing, why one was not heard, and the counters.

#include "sori/c/basics.h"

#ifdef __cplusplus
extern "C" {
#endif
// NOLINTBEGIN(modernize-use-using,readability-identifier-naming): this is C.

typedef int32_t sori_voice_state;
enum {
  SORI_VOICE_PENDING = 0,
  SORI_VOICE_PLAYING = 1,
  SORI_VOICE_VIRTUAL = 2,
  SORI_VOICE_PAUSED = 3,
  SORI_VOICE_STOPPED = 4,
};
/// SORI_VOICE_STOPPED for a voice that has ended or never was. Any other state means that it is alive.
SORI_API sori_voice_state sori_get_state(sori_engine* engine, sori_voice voice);
/// How far the voice has been mixed, and how far the player has heard it, in seconds of its clip.
SORI_API double sori_get_position(sori_engine* engine, sori_voice voice);
SORI_API double sori_get_heard_position(sori_engine* engine, sori_voice voice);
/// The target's own volume as last set, and that times all that is above it.
SORI_API float sori_get_volume(sori_engine* engine, sori_target target);
SORI_API float sori_get_effective_volume(sori_engine* engine, sori_target target);
/// Whether the target itself is, whatever is above it.
SORI_API sori_bool sori_is_muted(sori_engine* engine, sori_target target);
SORI_API sori_bool sori_is_paused(sori_engine* engine, sori_target target);

typedef int32_t sori_fate;
enum {
  SORI_FATE_HEARD = 0,
  SORI_FATE_SCHEDULED = 1,      ///< It waits for its frame.
  SORI_FATE_LOADING = 2,        ///< Its audio is still loading, or came too late.
  SORI_FATE_FAILED = 3,         ///< Its file could not be read.
  SORI_FATE_COOLDOWN = 4,       ///< It came too soon after the sound's last play.
  SORI_FATE_LIMIT = 5,          ///< `max_instances` or `max_voices` refused it or cut it short.
  SORI_FATE_MERGED = 6,         ///< It joined an earlier voice of the sound.
  SORI_FATE_VIRTUAL = 7,        ///< More important voices had all of `max_heard`.
  SORI_FATE_MUTED_BUS = 8,      ///< A bus above it is muted or at volume 0.
  SORI_FATE_MUTED = 9,          ///< It, its sound, a tag or its emitter is.
  SORI_FATE_OUT_OF_RANGE = 10,  ///< It is too far from the listener, or faces away.
  SORI_FATE_PAUSED = 11,
  SORI_FATE_STOPPED = 12,  ///< It was stopped before it could sound.
  SORI_FATE_UNKNOWN = 13   ///< The call was refused, or is too long ago.
};
/// Why a voice is not heard, or what became of one of the last 16,384 that ended.
SORI_API sori_fate sori_get_fate(sori_engine* engine, sori_voice voice);
/// Such as "out of range". The string is never freed.
SORI_API const char* sori_fate_name(sori_fate fate);

/// The 64-bit counters count up from when the engine was made.
typedef struct sori_stats {
  int32_t voices;  ///< Alive, paused and scheduled ones included.
  int32_t heard_voices, virtual_voices;
  float cpu_load;  ///< The share of real time that mixing takes.
  uint64_t device_underruns, stream_underruns;
  uint64_t dropped_commands, late_commands;
  uint64_t stolen_voices, late_voices;
  uint64_t dropped_notifications;
  uint64_t clip_bytes, stream_bytes;  ///< Memory held now.
} sori_stats;
SORI_API void sori_get_stats(sori_engine* engine, sori_stats* out);

// NOLINTEND(modernize-use-using,readability-identifier-naming)
#ifdef __cplusplus
}
#endif

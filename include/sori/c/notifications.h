#pragma once

// What has happened, as sori_poll tells it.

#include "sori/c/reading.h"

#ifdef __cplusplus
extern "C" {
#endif
// NOLINTBEGIN(modernize-use-using,readability-identifier-naming): this is C.

/// Each kind names the fields that it sets.
typedef int32_t sori_note_kind;
enum {
  SORI_NOTE_FINISHED = 0,               ///< voice, sound, frame, reason, position, fate
  SORI_NOTE_MARKER = 1,                 ///< voice, sound, frame, position, text (the marker's name)
  SORI_NOTE_REPORT = 2,                 ///< voice, frame, state, position, fate
  SORI_NOTE_LOADED = 3,                 ///< sound
  SORI_NOTE_LOAD_FAILED = 4,            ///< sound, text (the error)
  SORI_NOTE_RELOADED = 5,               ///< text (the path)
  SORI_NOTE_RELOAD_FAILED = 6,          ///< text (the error)
  SORI_NOTE_BEAT = 7,                   ///< voice, frame, time, position, beat, bar
  SORI_NOTE_BAR = 8,                    ///< the same, on the first beat of a bar
  SORI_NOTE_DEVICES_CHANGED = 9,        ///< an output was added or removed
  SORI_NOTE_ACTIVE_DEVICE_CHANGED = 10  ///< text (the id of the new one, or empty for none)
};

typedef int32_t sori_end_reason;
enum {
  SORI_END_COMPLETED = 0,
  SORI_END_STOPPED = 1,
  SORI_END_STOLEN = 2,
  SORI_END_TOO_LATE = 3,
  SORI_END_FAILED = 4,
  SORI_END_COOLDOWN = 5,
  SORI_END_LIMITED = 6,
};

typedef struct sori_notification {
  sori_voice voice;
  sori_sound sound;
  sori_frame frame;
  int64_t time;     ///< When the player heard it, as sori_host_time counts.
  double position;  ///< In seconds of the clip.
  int64_t beat, bar;
  const char* text;  ///< Never null. It is the engine's, and lasts until the next sori_poll.
  sori_note_kind kind;
  sori_end_reason reason;
  sori_voice_state state;
  sori_fate fate;
} sori_notification;

/// Takes the next notification, or returns 0 if there is none. One thread at a time.
SORI_API sori_bool sori_poll(sori_engine* engine, sori_notification* out);

// NOLINTEND(modernize-use-using,readability-identifier-naming)
#ifdef __cplusplus
}
#endif

#pragma once

// Handles and other small types, the version, and units of gain.

#include <stdint.h>

#include "sori/export.h"

#ifdef __cplusplus
extern "C" {
#endif
// NOLINTBEGIN(modernize-use-using,readability-identifier-naming): this is C.

typedef struct sori_engine sori_engine;

/// 0 is false, and all else is true.
typedef int32_t sori_bool;

/// A count of sample frames: of a clip at its own rate, or of the engine's output since the engine was made.
typedef int64_t sori_frame;
/// As the frame of a call: as soon as possible.
enum { SORI_NOW = 0 };

typedef uint64_t sori_voice;
typedef uint64_t sori_sound;
typedef uint64_t sori_tag;
typedef uint64_t sori_bus;
typedef uint64_t sori_emitter;
typedef uint64_t sori_listener;
typedef uint64_t sori_zone;
typedef uint64_t sori_effect;
typedef uint64_t sori_bank;
/// A call or a batch that waits for its frame. A call that does not wait returns 0.
typedef uint64_t sori_ticket;
/// A voice, a sound, a tag, a bus or an emitter.
typedef uint64_t sori_target;
/// A voice, an emitter or a listener.
typedef uint64_t sori_movable;

typedef struct sori_vec3 {
  float x, y, z;
} sori_vec3;

/// As a number or a sori_bool, where one says that it may be unset: no value is given. A vector is unset if all three
/// of its parts are, and otherwise an unset part is 0.
enum { SORI_UNSET = -2147483647 - 1 };

/// The first field of a struct that must start as the result of its `defaults` function, which sets this.
typedef uint32_t sori_stamp;

/// Such as "0.1.0". Until 1.0, the structs here may change with the second number. The string is never freed.
SORI_API const char* sori_version(void);
/// Frees a string or a list that Sori returned. Null is ignored.
SORI_API void sori_free(void* memory);

SORI_API float sori_db_to_gain(float decibels);
SORI_API float sori_gain_to_db(float gain);
/// The gain for a volume slider from 0 to 1, such that equal moves sound about equal.
SORI_API float sori_slider_to_gain(float position);
SORI_API float sori_gain_to_slider(float gain);

// NOLINTEND(modernize-use-using,readability-identifier-naming)
#ifdef __cplusplus
}
#endif

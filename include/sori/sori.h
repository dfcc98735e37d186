#pragma once

// Sori for C99, and for any language that can call C. Each function does what its namesake in the C++ headers does.
//
// Threads   Any thread may call any function unless it says otherwise. Calls take effect in the order made.
// Handles   64-bit numbers, where 0 is none. Nothing frees them, and a stale one does nothing. Each knows its kind, so
//           one of the wrong kind is refused.
// Options   A null pointer gives the defaults. To change some, start from `sori_play_options_defaults()` or the like; a
//           struct that has such a function and did not start from it is refused. A field's comment gives its default,
//           unless that is 0. Whatever is then put in a field counts, 0 included.
// Strings   UTF-8, ending in a zero byte. Null counts as empty. Nothing that is passed in is used after the call, apart
//           from callbacks and their `user`. A `char*` that comes out is the caller's, to give to sori_free.
// Errors    A function that takes `char** error` returns 0 on failure. It sets `*error` to the message, or to null on
//           success. If `error` is null the message is logged. Other functions log what they refuse.
// Null      A call on a null engine, queue, meter or batch does nothing, and returns 0 or what it would for nothing.
// Lists     A function that takes `out` and `capacity` fills as much as fits, and returns how many there are in all.
// Units     Times are seconds, volumes are linear gains, and pitches are playback-rate ratios.
//
// No exception leaves a function, and a callback must not throw or jump out.

#include "sori/c/banks.h"
#include "sori/c/basics.h"
#include "sori/c/devices.h"
#include "sori/c/effects.h"
#include "sori/c/engine.h"
#include "sori/c/groups.h"
#include "sori/c/loading.h"
#include "sori/c/meters.h"
#include "sori/c/mix_states.h"
#include "sori/c/music.h"
#include "sori/c/notifications.h"
#include "sori/c/options.h"
#include "sori/c/playing.h"
#include "sori/c/queues.h"
#include "sori/c/reading.h"
#include "sori/c/song_clock.h"
#include "sori/c/space.h"
#include "sori/c/time.h"

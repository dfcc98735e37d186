#pragma once

// Engine frames, timed calls and batches.

#include "sori/c/basics.h"

#ifdef __cplusplus
extern "C" {
#endif
// NOLINTBEGIN(modernize-use-using,readability-identifier-naming): this is C.

/// How many frames have been handed to the output.
SORI_API sori_frame sori_get_frame(sori_engine* engine);
/// The earliest frame that a call made now can still meet.
SORI_API sori_frame sori_earliest_frame(sori_engine* engine);
SORI_API sori_frame sori_to_frames(sori_engine* engine, double seconds);
/// Takes back a timed call or batch. Returns 0 if it has already happened.
SORI_API sori_bool sori_cancel(sori_engine* engine, sori_ticket ticket);

typedef struct sori_batch sori_batch;
/// Gathers this thread's calls until sori_end_batch. They then land together on one frame. Batches may nest.
SORI_API sori_batch* sori_begin_batch(sori_engine* engine, sori_frame at);
/// Frees the batch, and returns the ticket that cancels all of it. Call it on the thread that began it, innermost
/// first.
SORI_API sori_ticket sori_end_batch(sori_batch* batch);

// NOLINTEND(modernize-use-using,readability-identifier-naming)
#ifdef __cplusplus
}
#endif

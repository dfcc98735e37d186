#pragma once

// PCM queues.
//
// Audio that the game makes as it goes. When a queue runs dry its voice fades out and waits.

#include "sori/c/options.h"

#ifdef __cplusplus
extern "C" {
#endif
// NOLINTBEGIN(modernize-use-using,readability-identifier-naming): this is C.

typedef struct sori_queue sori_queue;

/// With room for `capacity` seconds.
SORI_API sori_queue* sori_queue_create(int32_t rate, int32_t channels, double capacity, char** error);
/// Closes the queue and frees it. Its voice still plays what was pushed.
SORI_API void sori_queue_destroy(sori_queue* queue);
/// Appends interleaved samples, and returns how many frames there was room for.
SORI_API uint32_t sori_queue_push(sori_queue* queue, const float* samples, uint32_t sample_count);
SORI_API uint32_t sori_queue_push16(sori_queue* queue, const int16_t* samples, uint32_t sample_count);
/// Says that no more is coming: the voice ends once it has played what is queued.
SORI_API void sori_queue_close(sori_queue* queue);
/// The frames that have been pushed and not yet played.
SORI_API sori_frame sori_queue_frames(sori_queue* queue);
/// A queue plays once, and cannot loop or seek.
SORI_API sori_voice sori_play_queue(sori_engine* engine, sori_queue* queue, const sori_play_options* options);

// NOLINTEND(modernize-use-using,readability-identifier-naming)
#ifdef __cplusplus
}
#endif

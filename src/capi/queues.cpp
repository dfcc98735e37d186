// PCM queues.

#include "capi/options.hpp"

using namespace sori;
using namespace sori::capi;

struct sori_queue : PcmQueue {};  // NOLINT(readability-identifier-naming): C's name.

sori_queue* sori_queue_create(int32_t rate, int32_t channels, double capacity, char** error) {
  return guard(nullptr, __func__, error, [&] {
    return new sori_queue{take(PcmQueue::make({rate, channels}, Seconds(capacity)))};
  });
}

void sori_queue_destroy(sori_queue* queue) {
  sori_queue_close(queue);
  delete queue;
}

uint32_t sori_queue_push(sori_queue* queue, const float* samples, uint32_t sample_count) {
  return call_on(queue, __func__, [&](PcmQueue& pcm) {
    return static_cast<std::uint32_t>(pcm.push(as_span("samples", samples, sample_count)));
  });
}

uint32_t sori_queue_push16(sori_queue* queue, const int16_t* samples, uint32_t sample_count) {
  return call_on(queue, __func__, [&](PcmQueue& pcm) {
    return static_cast<std::uint32_t>(pcm.push(as_span("samples", samples, sample_count)));
  });
}

void sori_queue_close(sori_queue* queue) {
  call_on(queue, __func__, [&](PcmQueue& pcm) { pcm.close(); });
}

sori_frame sori_queue_frames(sori_queue* queue) {
  return call_on(queue, __func__, [&](PcmQueue& pcm) { return pcm.queued(); });
}

sori_voice sori_play_queue(sori_engine* engine, sori_queue* queue, const sori_play_options* options) {
  return call(engine, __func__,
              [&](Engine& audio) { return queue != nullptr ? to_c(audio.play(*queue, as_play_options(options))) : 0; });
}

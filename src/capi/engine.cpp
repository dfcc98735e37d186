// Making an engine, its output and its time.

#include "capi/callbacks.hpp"
#include "capi/options.hpp"
#include "capi/version.hpp"
#include "engine/core.hpp"

using namespace sori;
using namespace sori::capi;

struct sori_batch {  // NOLINT(readability-identifier-naming): C's name.
  Batch open;
};

static Config as_config(const sori_config& from) {
  return {.output = as_enum("output", from.output, Output::kOffline),
          .rate = from.rate,
          .channels = from.channels,
          .max_heard = from.max_heard,
          .max_voices = from.max_voices,
          .max_queued = from.max_queued,
          .max_scheduled = from.max_scheduled,
          .seed = from.seed,
          .device = std::string(as_text(from.device)),
          .latency = Seconds(from.latency),
          .mute_on_focus_loss = from.mute_on_focus_loss != 0,
          .files = as_file_system(from.files),
          .memory_budget = static_cast<std::size_t>(from.memory_budget),
          .log = as_log(from.log, from.log_user),
          .record = from.record != 0};
}

const char* sori_version() { return kVersion; }

float sori_db_to_gain(float decibels) { return db_to_gain(decibels); }

float sori_gain_to_db(float gain) { return gain_to_db(gain); }

float sori_slider_to_gain(float position) { return slider_to_gain(position); }

float sori_gain_to_slider(float gain) { return gain_to_slider(gain); }

sori_engine* sori_create(const sori_config* config, char** error) {
  return guard(nullptr, __func__, error,
               [&] { return new sori_engine(as_config(or_defaults("config", config, sori_config_defaults))); });
}

void sori_destroy(sori_engine* engine) { delete engine; }

void sori_render(sori_engine* engine, float* out, uint32_t sample_count) {
  if (out == nullptr) return;
  const bool rendered = call(engine, __func__, [&](Engine& audio) {
    audio.render({out, sample_count});
    return true;
  });
  if (!rendered) std::fill_n(out, sample_count, 0.0F);
}

int32_t sori_rate(sori_engine* engine) {
  return call(engine, __func__, [&](Engine& audio) { return audio.rate(); });
}

int32_t sori_channels(sori_engine* engine) {
  return call(engine, __func__, [&](Engine& audio) { return audio.channels(); });
}

void sori_suspend(sori_engine* engine) {
  call(engine, __func__, [&](Engine& audio) { audio.suspend(); });
}

void sori_unsuspend(sori_engine* engine) {
  call(engine, __func__, [&](Engine& audio) { audio.resume(); });
}

sori_bool sori_is_suspended(sori_engine* engine) {
  return call(engine, __func__, [&](Engine& audio) { return audio.is_suspended(); });
}

void sori_set_focused(sori_engine* engine, sori_bool focused) {
  call(engine, __func__, [&](Engine& audio) { audio.set_focused(focused != 0); });
}

sori_bool sori_save_recording(sori_engine* engine, const char* path, char** error) {
  return call(engine, __func__, error, [&](Engine& audio) {
    for (const std::string& lack : take(audio.save_recording(as_text(path)))) core_of(audio).logger.warn(lack);
    return true;
  });
}

sori_frame sori_get_frame(sori_engine* engine) {
  return call(engine, __func__, [&](Engine& audio) { return audio.frame(); });
}

sori_frame sori_earliest_frame(sori_engine* engine) {
  return call(engine, __func__, [&](Engine& audio) { return audio.earliest_frame(); });
}

sori_frame sori_to_frames(sori_engine* engine, double seconds) {
  return call(engine, __func__, [&](Engine& audio) { return audio.to_frames(Seconds(seconds)); });
}

sori_bool sori_cancel(sori_engine* engine, sori_ticket ticket) {
  return call(engine, __func__, [&](Engine& audio) { return audio.cancel(as<Ticket>(ticket)); });
}

sori_batch* sori_begin_batch(sori_engine* engine, sori_frame at) {
  return call(engine, __func__, [&](Engine& audio) { return new sori_batch{audio.batch(as_frame(at))}; });
}

sori_ticket sori_end_batch(sori_batch* batch) {
  const std::unique_ptr<sori_batch> ending(batch);
  return batch != nullptr ? to_c(batch->open.ticket()) : 0;
}

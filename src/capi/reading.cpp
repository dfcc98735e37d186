// Getters, stats and notifications.

#include "capi/values.hpp"

using namespace sori;
using namespace sori::capi;

sori_voice_state sori_get_state(sori_engine* engine, sori_voice voice) {
  const auto state =
      call(engine, __func__, [&](Engine& audio) { return std::optional(audio.state(as<Voice>(voice))); });
  return to_c(state.value_or(VoiceState::kStopped));
}

double sori_get_position(sori_engine* engine, sori_voice voice) {
  return call(engine, __func__, [&](Engine& audio) { return audio.position(as<Voice>(voice)).count(); });
}

double sori_get_heard_position(sori_engine* engine, sori_voice voice) {
  return call(engine, __func__, [&](Engine& audio) { return audio.heard_position(as<Voice>(voice)).count(); });
}

float sori_get_volume(sori_engine* engine, sori_target target) {
  return call(engine, __func__, [&](Engine& audio) { return audio.volume(as_target(target)); });
}

float sori_get_effective_volume(sori_engine* engine, sori_target target) {
  return call(engine, __func__, [&](Engine& audio) { return audio.effective_volume(as_target(target)); });
}

sori_bool sori_is_muted(sori_engine* engine, sori_target target) {
  return call(engine, __func__, [&](Engine& audio) { return audio.is_muted(as_target(target)); });
}

sori_bool sori_is_paused(sori_engine* engine, sori_target target) {
  return call(engine, __func__, [&](Engine& audio) { return audio.is_paused(as_target(target)); });
}

double sori_get_parameter(sori_engine* engine, const char* name, sori_voice voice) {
  return call(engine, __func__, [&](Engine& audio) { return audio.parameter(as_text(name), as<Voice>(voice)); });
}

sori_fate sori_get_fate(sori_engine* engine, sori_voice voice) {
  const auto fate = call(engine, __func__, [&](Engine& audio) { return std::optional(audio.fate(as<Voice>(voice))); });
  return to_c(fate.value_or(Fate::kUnknown));
}

const char* sori_fate_name(sori_fate fate) {
  return to_string(fate >= 0 && fate < SORI_FATE_UNKNOWN ? static_cast<Fate>(fate) : Fate::kUnknown);
}

void sori_get_stats(sori_engine* engine, sori_stats* out) {
  const Stats stats = call(engine, __func__, [](Engine& audio) { return audio.stats(); });
  put(out, {.voices = stats.voices,
            .heard_voices = stats.heard_voices,
            .virtual_voices = stats.virtual_voices,
            .cpu_load = stats.cpu_load,
            .device_underruns = stats.device_underruns,
            .stream_underruns = stats.stream_underruns,
            .dropped_commands = stats.dropped_commands,
            .late_commands = stats.late_commands,
            .stolen_voices = stats.stolen_voices,
            .late_voices = stats.late_voices,
            .dropped_notifications = stats.dropped_notifications,
            .clip_bytes = stats.clip_bytes,
            .stream_bytes = stats.stream_bytes});
}

sori_bool sori_poll(sori_engine* engine, sori_notification* out) {
  put(out, {.text = ""});
  return call(engine, __func__, [&](Engine& audio) {
    std::optional<Notification> note = audio.poll();
    if (!note) return false;
    engine->polled_text = std::move(note->text);
    put(out, {.voice = to_c(note->voice),
              .sound = to_c(note->sound),
              .frame = note->frame,
              .time = to_c(note->time),
              .position = note->position.count(),
              .beat = note->beat,
              .bar = note->bar,
              .text = engine->polled_text.c_str(),
              .kind = to_c(note->kind),
              .reason = to_c(note->reason),
              .state = to_c(note->state),
              .fate = to_c(note->fate)});
    return true;
  });
}

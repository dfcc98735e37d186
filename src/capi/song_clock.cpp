// The song clock.

#include "sori/song_clock.hpp"
#include "capi/options.hpp"

using namespace sori;
using namespace sori::capi;

int64_t sori_host_time() { return to_c(HostTime::clock::now()); }

sori_bool sori_clock_follow(sori_engine* engine, sori_voice voice, const sori_tempo* tempo, sori_frame at,
                            char** error) {
  return call(engine, __func__, error, [&](Engine& audio) {
    audio.song_clock().follow(as<Voice>(voice), as_tempo(tempo), as_frame(at));
    return true;
  });
}

sori_voice sori_clock_voice(sori_engine* engine) {
  return call(engine, __func__, [&](Engine& audio) { return to_c(audio.song_clock().voice()); });
}

double sori_clock_time(sori_engine* engine) {
  return call(engine, __func__, [&](Engine& audio) { return audio.song_clock().time().count(); });
}

double sori_clock_beat(sori_engine* engine) {
  return call(engine, __func__, [&](Engine& audio) { return audio.song_clock().beat(); });
}

double sori_clock_bar(sori_engine* engine) {
  return call(engine, __func__, [&](Engine& audio) { return audio.song_clock().bar(); });
}

double sori_clock_bpm(sori_engine* engine) {
  return call(engine, __func__,
              [&](Engine& audio) { return audio.song_clock().tempo().bpm_at(audio.song_clock().beat()); });
}

double sori_clock_time_at(sori_engine* engine, int64_t host_time) {
  return call(engine, __func__,
              [&](Engine& audio) { return audio.song_clock().time_at(as_host_time(host_time)).count(); });
}

double sori_clock_beat_at(sori_engine* engine, int64_t host_time) {
  return call(engine, __func__, [&](Engine& audio) { return audio.song_clock().beat_at(as_host_time(host_time)); });
}

sori_frame sori_clock_frame_of(sori_engine* engine, double song_time) {
  return call(engine, __func__,
              [&](Engine& audio) { return frame_to_c(audio.song_clock().frame_of(Seconds(song_time))); });
}

sori_frame sori_clock_frame_of_beat(sori_engine* engine, double beat) {
  return call(engine, __func__, [&](Engine& audio) { return frame_to_c(audio.song_clock().frame_of_beat(beat)); });
}

sori_frame sori_clock_next_beat(sori_engine* engine, double every) {
  return call(engine, __func__, [&](Engine& audio) { return frame_to_c(audio.song_clock().next_beat(every)); });
}

sori_frame sori_clock_next_bar(sori_engine* engine) {
  return call(engine, __func__, [&](Engine& audio) { return frame_to_c(audio.song_clock().next_bar()); });
}

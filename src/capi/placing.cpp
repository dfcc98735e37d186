// 3D.

#include "capi/options.hpp"

using namespace sori;
using namespace sori::capi;

void sori_set_position(sori_engine* engine, sori_movable thing, float x, float y, float z) {
  call(engine, __func__, [&](Engine& audio) { audio.set_position(as_movable(thing), {x, y, z}); });
}

void sori_set_positions(sori_engine* engine, const sori_movable* things, const sori_vec3* positions, uint32_t count) {
  call(engine, __func__, [&](Engine& audio) {
    const std::span places = as_span("positions", positions, count);
    const std::span handles = as_span("things", things, count);
    for (std::uint32_t i = 0; i < count; ++i) audio.set_position(as_movable(handles[i]), as_vec3(places[i]));
  });
}

sori_ticket sori_glide(sori_engine* engine, sori_movable thing, float x, float y, float z, double seconds,
                       sori_frame at) {
  return call(engine, __func__, [&](Engine& audio) {
    return to_c(audio.set_position(as_movable(thing), {x, y, z}, Seconds(seconds), as_frame(at)));
  });
}

sori_ticket sori_teleport(sori_engine* engine, sori_movable thing, float x, float y, float z, sori_frame at) {
  return call(engine, __func__, [&](Engine& audio) {
    return to_c(audio.teleport(as_movable(thing), {x, y, z}, as_frame(at)));
  });
}

sori_ticket sori_set_velocity(sori_engine* engine, sori_movable thing, float x, float y, float z, sori_frame at) {
  return call(engine, __func__, [&](Engine& audio) {
    return to_c(audio.set_velocity(as_movable(thing), {x, y, z}, as_frame(at)));
  });
}

sori_ticket sori_set_direction(sori_engine* engine, sori_movable thing, float x, float y, float z, float up_x,
                               float up_y, float up_z, sori_frame at) {
  return call(engine, __func__, [&](Engine& audio) {
    const Vec3 up{up_x, up_y, up_z};
    return to_c(audio.set_direction(as_movable(thing), {x, y, z}, up == Vec3{} ? Vec3{0, 1, 0} : up, as_frame(at)));
  });
}

sori_emitter sori_add_emitter(sori_engine* engine, float x, float y, float z) {
  return call(engine, __func__, [&](Engine& audio) { return to_c(audio.add_emitter({x, y, z})); });
}

void sori_remove_emitter(sori_engine* engine, sori_emitter emitter) {
  call(engine, __func__, [&](Engine& audio) { audio.remove(as<Emitter>(emitter)); });
}

sori_listener sori_get_listener(sori_engine* engine, int32_t index) {
  return call(engine, __func__, [&](Engine& audio) { return to_c(audio.listener(index)); });
}

void sori_set_listener_count(sori_engine* engine, int32_t count) {
  call(engine, __func__, [&](Engine& audio) { audio.set_listener_count(count); });
}

void sori_set_space(sori_engine* engine, const sori_space* space) {
  call(engine, __func__, [&](Engine& audio) {
    const sori_space from = or_defaults("space", space, sori_space_defaults);
    audio.set_space({.units_per_metre = from.units_per_metre,
                     .left_handed = from.left_handed != 0,
                     .speed_of_sound = from.speed_of_sound,
                     .doppler = from.doppler,
                     .air_absorption = from.air_absorption,
                     .pan_width = from.pan_width});
  });
}

void sori_get_space(sori_engine* engine, sori_space* out) {
  put(out, space_to_c(call(engine, __func__, [](Engine& audio) { return audio.space(); })));
}

sori_zone sori_add_zone(sori_engine* engine, const sori_zone_shape* shape, char** error) {
  return call(engine, __func__, error, [&](Engine& audio) {
    const sori_zone_shape from = or_defaults("shape", shape, sori_zone_shape_defaults);
    return to_c(
        take(audio.add_zone({as_send(from.send), as_vec3(from.position), as_vec3(from.size), from.radius, from.edge})));
  });
}

void sori_remove_zone(sori_engine* engine, sori_zone zone) {
  call(engine, __func__, [&](Engine& audio) { audio.remove(as<Zone>(zone)); });
}

void sori_set_speakers(sori_engine* engine, int32_t count) {
  call(engine, __func__, [&](Engine& audio) { audio.set_speakers(static_cast<Speakers>(count)); });
}

int32_t sori_get_speakers(sori_engine* engine) {
  return call(engine, __func__, [&](Engine& audio) { return to_c(audio.speakers()); });
}

void sori_set_hrtf(sori_engine* engine, sori_bool on) {
  call(engine, __func__, [&](Engine& audio) { audio.set_hrtf(on != 0); });
}

sori_bool sori_get_hrtf(sori_engine* engine) {
  return call(engine, __func__, [&](Engine& audio) { return audio.hrtf(); });
}

sori_bool sori_load_hrtf(sori_engine* engine, const char* sofa_path, char** error) {
  return call(engine, __func__, error, [&](Engine& audio) { return done(audio.load_hrtf(as_text(sofa_path))); });
}

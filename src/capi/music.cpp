// Music, ducking, snapshots and scenes.

#include "capi/options.hpp"

using namespace sori;
using namespace sori::capi;

namespace {

MusicOptions as_music_options(const sori_music_options& from) {
  MusicOptions to{.at = as_music_time(from.on, from.at),
                  .bridge = as_text(from.bridge),
                  .tempo = as_shared_tempo(from.tempo),
                  .play = as_play_options(&from.play)};
  set(to.fade, from.fade);
  set_toggle(to.loop, from.loop);
  set_toggle(to.equal_power, from.equal_power);
  return to;
}

Snapshot as_snapshot(const sori_snapshot& from) {
  Snapshot to;
  set(to.fade, from.fade);
  for (const sori_snapshot_level& level : as_span("levels", from.levels, from.level_count)) {
    to.levels.push_back({as<Bus>(level.bus)});
    set(to.levels.back().volume, level.volume);
  }
  for (const sori_snapshot_send& route : as_span("sends", from.sends, from.send_count)) {
    const Send send = as_send(route.send);
    to.sends.push_back({as<Bus>(route.from), send.to, send.level});
  }
  for (const auto& [bus, effect, parameter, value] : as_span("effects", from.effects, from.effect_count)) {
    to.effects.push_back({as<Bus>(bus), std::string(as_text(effect)), std::string(as_text(parameter)), value});
  }
  return to;
}

Scene as_scene(const sori_scene& from) {
  Scene to{.snapshot = std::string(as_text(from.snapshot)),
           .preload = as_strings("preload", from.preload, from.preload_count),
           .on = as_point(from.on)};
  if (from.stop_music != 0 || !as_text(from.music).empty()) to.music = as_text(from.music);
  set(to.fade, from.fade);
  return to;
}

}  // namespace

sori_bool sori_play_music(sori_engine* engine, const char* name, const sori_music_options* options, char** error) {
  return call(engine, __func__, error, [&](Engine& audio) {
    return done_or_logged(audio.play_music(as_text(name), as_music_options(or_zeros(options))));
  });
}

sori_bool sori_push_music(sori_engine* engine, const char* name, const sori_music_options* options, char** error) {
  return call(engine, __func__, error, [&](Engine& audio) {
    return done_or_logged(audio.push_music(as_text(name), as_music_options(or_zeros(options))));
  });
}

sori_bool sori_pop_music(sori_engine* engine, sori_music_point on, double fade, sori_frame at, char** error) {
  return call(engine, __func__, error, [&](Engine& audio) {
    return done_or_logged(audio.pop_music(as_music_time(on, at), as_music_fade(fade)));
  });
}

sori_bool sori_stop_music(sori_engine* engine, sori_music_point on, double fade, sori_frame at, char** error) {
  return call(engine, __func__, error, [&](Engine& audio) {
    return done_or_logged(audio.stop_music(as_music_time(on, at), as_music_fade(fade)));
  });
}

sori_bool sori_play_stinger(sori_engine* engine, const char* name, sori_music_point on,
                            const sori_play_options* options, char** error) {
  return call(engine, __func__, error, [&](Engine& audio) {
    return done_or_logged(
        audio.play_stinger(as_text(name), as_music_time(on, or_zeros(options).at), as_play_options(options)));
  });
}

sori_bool sori_set_playlist(sori_engine* engine, const char* name, const sori_playlist* playlist, char** error) {
  return call(engine, __func__, error, [&](Engine& audio) {
    const sori_playlist& from = or_zeros(playlist);
    const std::vector<std::string> ids = as_strings("ids", from.ids, from.id_count);
    Playlist to{.sounds = std::vector<MusicSource>(ids.begin(), ids.end()), .shuffle = from.shuffle != 0};
    set_toggle(to.loop, from.loop);
    return done_or_logged(audio.set_playlist(as_text(name), std::move(to)));
  });
}

uint32_t sori_get_music(sori_engine* engine, sori_music_voice* out, uint32_t capacity) {
  return call(engine, __func__, [&](Engine& audio) {
    return put_list(audio.music(), out, capacity, [](const MusicVoice& music) {
      return sori_music_voice{to_c(music.voice), to_c(music.sound), to_c(music.role), music.endless};
    });
  });
}

sori_bool sori_set_duck(sori_engine* engine, sori_bus bus, const sori_duck* duck, char** error) {
  return call(engine, __func__, error, [&](Engine& audio) {
    const sori_duck& from = or_zeros(duck);
    Duck to{as<Bus>(from.by)};
    set(to.volume, from.volume);
    set(to.attack, from.attack);
    set(to.release, from.release);
    return done_or_logged(audio.set_duck(as<Bus>(bus), to));
  });
}

sori_bool sori_set_snapshot(sori_engine* engine, const char* name, const sori_snapshot* snapshot, char** error) {
  return call(engine, __func__, error, [&](Engine& audio) {
    return done_or_logged(audio.set_snapshot(as_text(name), as_snapshot(or_zeros(snapshot))));
  });
}

sori_bool sori_start_snapshot(sori_engine* engine, const char* name, double fade, sori_frame at, char** error) {
  return call(engine, __func__, error, [&](Engine& audio) {
    return done_or_logged(audio.start_snapshot(as_text(name), as_music_fade(fade), as_frame(at)));
  });
}

sori_bool sori_stop_snapshot(sori_engine* engine, const char* name, double fade, sori_frame at, char** error) {
  return call(engine, __func__, error, [&](Engine& audio) {
    return done_or_logged(audio.stop_snapshot(as_text(name), as_music_fade(fade), as_frame(at)));
  });
}

sori_bool sori_set_scene(sori_engine* engine, const char* name, const sori_scene* scene, char** error) {
  return call(engine, __func__, error,
              [&](Engine& audio) { return done_or_logged(audio.set_scene(as_text(name), as_scene(or_zeros(scene)))); });
}

sori_bool sori_enter_scene(sori_engine* engine, const char* name, sori_music_point on, double fade, sori_frame at,
                           char** error) {
  return call(engine, __func__, error, [&](Engine& audio) {
    return done_or_logged(audio.enter_scene(as_text(name), as_music_time(on, at), as_music_fade(fade)));
  });
}

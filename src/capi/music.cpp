// Music, ducking, snapshots and scenes.

#include "capi/options.hpp"

using namespace sori;
using namespace sori::capi;

namespace {

MusicOptions as_music_options(const sori_music_options* options) {
  const sori_music_options from = or_defaults("options", options, sori_music_options_defaults);
  MusicOptions to{.at = as_music_time(from.on, from.at),
                  .fade = as_music_fade(from.fade),
                  .bridge = as_text(from.bridge),
                  .equal_power = from.equal_power != 0,
                  .tempo = as_shared_tempo(from.tempo),
                  .play = as_play_options(&stamped("play", from.play))};
  set(to.loop, from.loop);
  return to;
}

Snapshot as_snapshot(const sori_snapshot* snapshot) {
  const sori_snapshot from = or_defaults("snapshot", snapshot, sori_snapshot_defaults);
  Snapshot to{.fade = Seconds(from.fade)};
  for (const auto& [bus, volume] : as_span("levels", from.levels, from.level_count)) {
    to.levels.push_back({as<Bus>(bus), volume});
  }
  for (const auto& [bus, send] : as_span("sends", from.sends, from.send_count)) {
    to.sends.push_back({as<Bus>(bus), as<Bus>(send.to), send.level});
  }
  for (const auto& [bus, effect, parameter, value] : as_span("effects", from.effects, from.effect_count)) {
    to.effects.push_back({as<Bus>(bus), std::string(as_text(effect)), std::string(as_text(parameter)), value});
  }
  return to;
}

Scene as_scene(const sori_scene* scene) {
  const sori_scene from = or_defaults("scene", scene, sori_scene_defaults);
  Scene to{.snapshot = std::string(as_text(from.snapshot)),
           .preload = as_strings("preload", from.preload, from.preload_count),
           .on = as_point(from.on),
           .fade = as_music_fade(from.fade)};
  if (from.stop_music != 0 || !as_text(from.music).empty()) to.music = as_text(from.music);
  return to;
}

}  // namespace

sori_bool sori_play_music(sori_engine* engine, const char* name, const sori_music_options* options, char** error) {
  return call(engine, __func__, error, [&](Engine& audio) {
    return done_or_logged(audio.play_music(as_text(name), as_music_options(options)));
  });
}

sori_bool sori_push_music(sori_engine* engine, const char* name, const sori_music_options* options, char** error) {
  return call(engine, __func__, error, [&](Engine& audio) {
    return done_or_logged(audio.push_music(as_text(name), as_music_options(options)));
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
    const PlayOptions play = as_play_options(options);
    return done_or_logged(audio.play_stinger(as_text(name), {as_point(on), play.at}, play));
  });
}

sori_bool sori_set_playlist(sori_engine* engine, const char* name, const sori_playlist* playlist, char** error) {
  return call(engine, __func__, error, [&](Engine& audio) {
    const sori_playlist from = or_defaults("playlist", playlist, sori_playlist_defaults);
    const std::vector<std::string> ids = as_strings("ids", from.ids, from.id_count);
    Playlist to{.sounds = std::vector<MusicSource>(ids.begin(), ids.end()),
                .shuffle = from.shuffle != 0,
                .loop = from.loop != 0};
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
    const sori_duck from = or_defaults("duck", duck, sori_duck_defaults);
    const Duck to{as<Bus>(from.by), from.volume, Seconds(from.attack), Seconds(from.release)};
    return done_or_logged(audio.set_duck(as<Bus>(bus), to));
  });
}

sori_bool sori_set_snapshot(sori_engine* engine, const char* name, const sori_snapshot* snapshot, char** error) {
  return call(engine, __func__, error,
              [&](Engine& audio) { return done_or_logged(audio.set_snapshot(as_text(name), as_snapshot(snapshot))); });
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
              [&](Engine& audio) { return done_or_logged(audio.set_scene(as_text(name), as_scene(scene))); });
}

sori_bool sori_enter_scene(sori_engine* engine, const char* name, sori_music_point on, double fade, sori_frame at,
                           char** error) {
  return call(engine, __func__, error, [&](Engine& audio) {
    return done_or_logged(audio.enter_scene(as_text(name), as_music_time(on, at), as_music_fade(fade)));
  });
}

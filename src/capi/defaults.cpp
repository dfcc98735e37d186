// What each option struct starts as. The values come from the C++ structs, so no default is written twice.

#include "capi/options.hpp"

using namespace sori;
using namespace sori::capi;

sori_config sori_config_defaults() {
  const Config usual;
  return {.stamp = kStamp,
          .output = to_c(usual.output),
          .rate = usual.rate,
          .channels = usual.channels,
          .max_heard = usual.max_heard,
          .max_voices = usual.max_voices,
          .max_queued = usual.max_queued,
          .max_scheduled = usual.max_scheduled,
          .mute_on_focus_loss = usual.mute_on_focus_loss,
          .record = usual.record,
          .seed = usual.seed,
          .memory_budget = usual.memory_budget,
          .latency = usual.latency.count()};
}

sori_spatial sori_spatial_defaults() {
  const Spatial usual;
  return {.stamp = kStamp,
          .enabled = usual.enabled,
          .blend = usual.blend,
          .rolloff = to_c(usual.rolloff),
          .rolloff_factor = usual.rolloff_factor,
          .min_distance = kUnset<float>,
          .max_distance = kUnset<float>,
          .cone_inner = usual.cone_inner,
          .cone_outer = usual.cone_outer,
          .cone_gain = usual.cone_gain,
          .radius = usual.radius,
          .spread = usual.spread,
          .doppler = usual.doppler,
          .air_absorption = usual.air_absorption};
}

sori_play_options sori_play_options_defaults() {
  constexpr sori_vec3 kUnsetVector{kUnset<float>, kUnset<float>, kUnset<float>};
  const PlayOptions usual;
  return {.stamp = kStamp,
          .volume = usual.volume,
          .pitch = usual.pitch,
          .pan = kUnset<float>,
          .from = kUnset<double>,
          .fade = kUnset<double>,
          .priority = SORI_UNSET,
          .loop = SORI_UNSET,
          .loop_start = SORI_UNSET,
          .loop_end = SORI_UNSET,
          .loop_count = SORI_UNSET,
          .relative = SORI_UNSET,
          .position = kUnsetVector,
          .velocity = kUnsetVector,
          .direction = kUnsetVector,
          .occlusion = kUnset<float>,
          .low_pass = kUnset<float>,
          .high_pass = kUnset<float>};
}

sori_tempo sori_tempo_defaults() {
  const Tempo usual;
  return {
      .stamp = kStamp, .beats_per_bar = usual.beats_per_bar, .bpm = usual.bpm, .first_beat = usual.first_beat.count()};
}

sori_sound_settings sori_sound_settings_defaults() {
  return {.stamp = kStamp,
          .overlap_gain = kUnset<float>,
          .play = sori_play_options_defaults(),
          .music_loops = SoundSettings().music_loops};
}

sori_load_options sori_load_options_defaults() {
  return {.stamp = kStamp, .hold = to_c(LoadOptions().hold), .settings = sori_sound_settings_defaults()};
}

sori_space sori_space_defaults() { return space_to_c(Space()); }

sori_zone_shape sori_zone_shape_defaults() {
  const ZoneShape usual;
  return {.stamp = kStamp, .edge = usual.edge, .send = {.level = usual.send.level}};
}

sori_music_options sori_music_options_defaults() {
  return {.stamp = kStamp,
          .fade = kUnset<double>,
          .loop = SORI_UNSET,
          .equal_power = MusicOptions().equal_power,
          .play = sori_play_options_defaults()};
}

sori_playlist sori_playlist_defaults() {
  const Playlist usual;
  return {.stamp = kStamp, .shuffle = usual.shuffle, .loop = usual.loop};
}

sori_duck sori_duck_defaults() {
  const Duck usual;
  return {.stamp = kStamp, .volume = usual.volume, .attack = usual.attack.count(), .release = usual.release.count()};
}

sori_snapshot sori_snapshot_defaults() { return {.stamp = kStamp, .fade = Snapshot().fade.count()}; }

sori_scene sori_scene_defaults() { return {.stamp = kStamp, .on = to_c(Scene().on), .fade = kUnset<double>}; }

sori_effect_options sori_effect_options_defaults() {
  return {.stamp = kStamp, .position = SORI_UNSET, .fade = EffectOptions().fade.count()};
}

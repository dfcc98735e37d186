#include "capi/options.hpp"

#include <fmt/core.h>

namespace sori::capi {
namespace {

void set_vector(std::optional<Vec3>& field, const sori_vec3& value) {
  if (value.x == kUnset<float> && value.y == kUnset<float> && value.z == kUnset<float>) [[likely]]
    return;
  Vec3& to = field.emplace();
  set(to.x, value.x);
  set(to.y, value.y);
  set(to.z, value.z);
}

Spatial as_spatial(const sori_spatial& from) {
  Spatial to{.enabled = from.enabled != 0,
             .blend = from.blend,
             .rolloff = as_enum("rolloff", from.rolloff, Rolloff::kCurve),
             .rolloff_factor = from.rolloff_factor,
             .cone_inner = from.cone_inner,
             .cone_outer = from.cone_outer,
             .cone_gain = from.cone_gain,
             .radius = from.radius,
             .spread = from.spread,
             .doppler = from.doppler,
             .air_absorption = from.air_absorption};
  set(to.min_distance, from.min_distance);
  set(to.max_distance, from.max_distance);
  for (const auto& [distance, gain] : as_span("curve", from.curve, from.curve_count))
    to.curve.push_back({distance, gain});
  return to;
}

bool has_loop_region(const sori_play_options& options) {
  return options.loop_start != kUnset<sori_frame> || options.loop_end != kUnset<sori_frame>;
}

// What PlayOptions and SoundSettings both have.
template <class Options>
void set_voice_fields(Options& to, const sori_play_options& from) {
  to.volume = from.volume;
  to.pitch = from.pitch;
  set(to.pan, from.pan);
  set(to.from, from.from);
  set(to.fade, from.fade);
  if (from.bus != 0) [[unlikely]]
    to.bus = as<Bus>(from.bus);
  set(to.priority, from.priority);
  set(to.loop, from.loop);
  set(to.loop_count, from.loop_count);
  if (has_loop_region(from)) [[unlikely]] {
    if (from.loop_end == kUnset<sori_frame>) refuse("`loop_start` needs a `loop_end`");
    to.loop_region = LoopRegion{0, from.loop_end};
    set(to.loop_region->start, from.loop_start);
  }
  set(to.relative, from.relative);
  set_vector(to.position, from.position);
  set_vector(to.velocity, from.velocity);
  set_vector(to.direction, from.direction);
  if (from.spatial != nullptr) [[unlikely]]
    to.spatial = as_spatial(stamped("spatial", *from.spatial));
  set(to.occlusion, from.occlusion);
  set(to.low_pass, from.low_pass);
  set(to.high_pass, from.high_pass);
}

}  // namespace

void refuse_unstamped(const char* argument) {
  refuse(fmt::format("`{}` must start as the result of its type's `_defaults` function", argument));
}

sori_space space_to_c(const Space& space) {
  return {.stamp = kStamp,
          .units_per_metre = space.units_per_metre,
          .left_handed = space.left_handed,
          .speed_of_sound = space.speed_of_sound,
          .doppler = space.doppler,
          .air_absorption = space.air_absorption,
          .pan_width = space.pan_width};
}

Send as_send(const sori_send& send) { return {as<Bus>(send.to), send.level}; }

PlayOptions as_play_options(const sori_play_options* options) {
  PlayOptions to;
  if (options == nullptr) return to;
  set_voice_fields(to, stamped("options", *options));
  to.at = as_frame(options->at);
  if (options->emitter != 0) [[unlikely]]
    to.emitter = as<Emitter>(options->emitter);
  for (const sori_send& send : as_span("sends", options->sends, options->send_count)) to.sends.push_back(as_send(send));
  return to;
}

SoundSettings as_settings(const sori_sound_settings* settings) {
  const sori_sound_settings from = or_defaults("settings", settings, sori_sound_settings_defaults);
  const sori_play_options& play = stamped("play", from.play);
  if (play.at != SORI_NOW || play.emitter != 0 || play.send_count != 0)
    refuse("a sound's settings cannot have `at`, `emitter` or `sends`");
  // As in a play call, a count or a region turns the loop on.
  SoundSettings to{.loop = play.loop_count != SORI_UNSET || has_loop_region(play),
                   .music_loops = from.music_loops != 0,
                   .tempo = as_shared_tempo(from.tempo)};
  set_voice_fields(to, play);
  set(to.overlap_gain, from.overlap_gain);
  return to;
}

TempoMap as_tempo(const sori_tempo* tempo) {
  const sori_tempo from = or_defaults("tempo", tempo, sori_tempo_defaults);
  Tempo to{.bpm = from.bpm, .beats_per_bar = from.beats_per_bar, .first_beat = Seconds(from.first_beat)};
  for (const sori_tempo_change& change : as_span("changes", from.changes, from.change_count)) {
    to.changes.push_back({change.beat});
    set(to.changes.back().bpm, change.bpm);
    set(to.changes.back().beats_per_bar, change.beats_per_bar);
  }
  return take(TempoMap::make(to));
}

std::shared_ptr<const TempoMap> as_shared_tempo(const sori_tempo* tempo) {
  return tempo != nullptr ? std::make_shared<const TempoMap>(as_tempo(tempo)) : nullptr;
}

}  // namespace sori::capi

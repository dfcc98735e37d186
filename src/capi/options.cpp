#include "capi/options.hpp"

namespace sori::capi {
namespace {

Spatial as_spatial(const sori_spatial& from) {
  Spatial to{.rolloff = as_enum("rolloff", from.rolloff, Rolloff::kCurve),
             .cone_gain = from.cone_gain,
             .radius = from.radius,
             .spread = from.spread};
  set_toggle(to.enabled, from.enabled);
  set(to.blend, from.blend);
  set(to.rolloff_factor, from.rolloff_factor);
  set(to.min_distance, from.min_distance);
  set(to.max_distance, from.max_distance);
  set(to.cone_inner, from.cone_inner);
  set(to.cone_outer, from.cone_outer);
  set(to.doppler, from.doppler);
  set(to.air_absorption, from.air_absorption);
  for (const auto& [distance, gain] : as_span("curve", from.curve, from.curve_count))
    to.curve.push_back({distance, gain});
  return to;
}

// What PlayOptions and SoundSettings both have.
template <class Options>
void set_voice_fields(Options& to, const sori_play_options& from) {
  set(to.volume, from.volume);
  set(to.pitch, from.pitch);
  set(to.pan, from.pan);
  set(to.from, from.from);
  set(to.fade, from.fade);
  if (from.bus != 0) [[unlikely]]
    to.bus = as<Bus>(from.bus);
  set(to.priority, from.priority);
  set_toggle(to.loop, from.loop);
  set(to.loop_count, from.loop_count);
  if ((from.loop_start | from.loop_end) != 0) [[unlikely]]
    to.loop_region = LoopRegion{from.loop_start, from.loop_end};
  set_toggle(to.relative, from.relative);
  set(to.position, from.position);
  set(to.velocity, from.velocity);
  set(to.direction, from.direction);
  if (from.spatial != nullptr) [[unlikely]]
    to.spatial = as_spatial(*from.spatial);
  set(to.occlusion, from.occlusion);
  set(to.low_pass, from.low_pass);
  set(to.high_pass, from.high_pass);
}

}  // namespace

Send as_send(const sori_send& send) {
  Send to{as<Bus>(send.to)};
  set(to.level, send.level);
  return to;
}

PlayOptions as_play_options(const sori_play_options* options) {
  PlayOptions to;
  if (options == nullptr) return to;
  set_voice_fields(to, *options);
  to.at = as_frame(options->at);
  if (options->emitter != 0) [[unlikely]]
    to.emitter = as<Emitter>(options->emitter);
  for (const sori_send& send : as_span("sends", options->sends, options->send_count)) to.sends.push_back(as_send(send));
  return to;
}

SoundSettings as_settings(const sori_sound_settings& settings) {
  const sori_play_options& play = settings.play;
  if (play.at != SORI_NOW || play.emitter != 0 || play.send_count != 0)
    refuse("a sound's settings cannot have `at`, `emitter` or `sends`");
  // As in a play call, a count or a region turns the loop on.
  SoundSettings to{.loop = (play.loop_count.given | play.loop_count.value | play.loop_start | play.loop_end) != 0,
                   .tempo = as_shared_tempo(settings.tempo)};
  set_voice_fields(to, play);
  set(to.overlap_gain, settings.overlap_gain);
  set_toggle(to.music_loops, settings.music_loops);
  return to;
}

TempoMap as_tempo(const sori_tempo& tempo) {
  Tempo to{.first_beat = Seconds(tempo.first_beat)};
  set_nonzero(to.bpm, tempo.bpm);
  set_nonzero(to.beats_per_bar, tempo.beats_per_bar);
  for (const sori_tempo_change& change : as_span("changes", tempo.changes, tempo.change_count)) {
    to.changes.push_back({change.beat});
    set_nonzero(to.changes.back().bpm, change.bpm);
    set_nonzero(to.changes.back().beats_per_bar, change.beats_per_bar);
  }
  return take(TempoMap::make(to));
}

std::shared_ptr<const TempoMap> as_shared_tempo(const sori_tempo* tempo) {
  return tempo != nullptr ? std::make_shared<const TempoMap>(as_tempo(*tempo)) : nullptr;
}

}  // namespace sori::capi

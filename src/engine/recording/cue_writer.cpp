#include "engine/recording/cue_writer.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "bank/json/text.hpp"
#include "bank/words.hpp"
#include "engine/buses/racks.hpp"
#include "engine/core.hpp"
#include "engine/recording/verbs.hpp"
#include "sori/builtin_effects.hpp"

namespace sori {
namespace {

std::string name_of_piece(std::uint32_t serial) { return fmt::format("\"piece:{}\"", serial); }

std::string json_of_tempo(const Tempo& tempo, int rate) {
  KeyWriter keys(rate);
  tempo_keys(keys, tempo);
  keys.put("first_beat", tempo.first_beat.count());
  std::vector<std::string> changes;
  for (const TempoChange& change : tempo.changes) {
    KeyWriter own(rate);
    own.put("beat", change.beat);
    if (change.bpm) own.put("bpm", *change.bpm);
    if (change.beats_per_bar) own.put("beats_per_bar", *change.beats_per_bar);
    changes.push_back(own.object());
  }
  keys.list("changes", changes);
  return keys.object();
}

}  // namespace

std::string CueWriter::write(const Command& command) {
  const Order& order = command.order;
  const RecordedVerb* const verb = find_recorded_verb(order.verb);
  if (verb == nullptr) {
    missing.emplace_back(order.verb == Verb::kSwapClip ? "the reloading of a file while it played"
                                                       : "a call that recordings cannot hold");
    return {};
  }
  if (order.verb == Verb::kPlay) for_each_voice_of(command, [&](Voice voice) { names.add_voice(voice); });
  if (verb->makes_group()) names.add_group(order.target);
  std::string subject = order.verb == Verb::kAddPiece  ? name_of_piece(command.piece->serial)
                        : order.verb == Verb::kConduct ? name_of_piece(order.other)
                                                       : names.of(order.target);
  // Even a report on no voice has the mixer catch up, which can change the order in which voices are summed.
  if (subject.empty() && order.verb == Verb::kReport) subject = R"("nothing")";
  if (subject.empty()) return {};

  KeyWriter keys(core_.config.rate);
  keys.raw(verb->key, subject);
  if (order.verb == Verb::kSeek) {
    keys.put(verb->value_key, order.value);
  } else if (verb->takes_number()) {
    keys.put(verb->value_key, static_cast<float>(order.value));
  } else if (verb->takes_vector()) {
    keys.put(verb->value_key, order.vector);
  }
  if (!write_own_keys(keys, command)) return {};
  if (order.verb == Verb::kSetPan && order.other == kOneLayer) keys.put("one_layer", true);
  if (order.fade != 0) keys.time("fade", order.fade);
  if (order.at != kNow)
    keys.time("due", std::clamp<Frame>(order.at, 0, std::llround(kMaxPosition.count()) * core_.config.rate));
  return keys.members();
}

bool CueWriter::write_own_keys(KeyWriter& keys, const Command& command) {
  const Order& order = command.order;
  switch (order.verb) {
    case Verb::kPlay:
      return write_play(keys, command);
    case Verb::kAttach:
      return write_audio(keys, command.launch.audio);
    case Verb::kSetParameter:
      keys.raw("parameter", json_string(core_.design_player.parameters().name_of(order.other)));
      keys.put("value", order.value);
      break;
    case Verb::kEditLayer:
      write_values(keys, command.layer);
      break;
    case Verb::kSetDirection:
      keys.raw("up", fmt::format("[{}, {}, {}]", order.up[0], order.up[1], order.up[2]));
      break;
    case Verb::kAddPiece:
      write_piece(keys, *command.piece);
      break;
    case Verb::kSetDuck:
      keys.raw("by", names.of_group(order.other));
      keys.put("release", order.vector.x);
      break;
    case Verb::kSetLimit:
      keys.raw("steal", json_string(kStealWords[order.other]));
      break;
    case Verb::kStartSend:
    case Verb::kSetSend:
      keys.raw("to", names.of_group(order.to));
      break;
    case Verb::kMakeLink:
      keys.raw("tag", link_tags_[order.other] = names.of_group(static_cast<std::uint32_t>(order.value)));
      break;
    case Verb::kLink:
    case Verb::kUnlink:
      keys.raw("tag", link_tags_[order.other]);
      break;
    case Verb::kMakeEmitter:
      keys.put("position", order.vector);
      break;
    case Verb::kMakeBus:
      keys.raw("parent", names.of_group(order.other));
      break;
    case Verb::kSetProcessor:
      keys.put("silent", static_cast<const Rack*>(command.processor)->chain.is_at_rest());
      break;
    case Verb::kProcess:
      return write_control(keys, order);
    case Verb::kSetFilters:
      if (!core_.world.sofa_file.empty()) keys.raw("sofa", names.of_file(core_.world.sofa_file));
      break;
    case Verb::kSetSpace:
      space_keys(keys, command.space);
      break;
    case Verb::kSetZone:
      keys.put("number", static_cast<int>(order.other));
      if (command.zone.send.to) keys.raw("to", names.of(command.zone.send.to));
      zone_keys(keys, command.zone);
      break;
    default:
      break;
  }
  return true;
}

bool CueWriter::write_clip(KeyWriter& keys, const VoiceAudio& audio) {
  const Clip& clip = *audio.clip;
  if (clip.path.empty()) {
    missing.emplace_back(audio.feed != nullptr && audio.feed->is_live()
                             ? "audio that the game pushed or generated"
                             : "a sound that was loaded from memory, and not from a file");
    return false;
  }
  keys.raw("audio", names.of_file(clip.path, {clip.info.hold, clip.info.frames, clip.level}));
  const LoopPath& path = audio.path;
  if (path.start == path.end) return true;
  keys.put("loop_start_frame", path.start);
  keys.put("loop_end_frame", path.end);
  if (path.exit != kNever) keys.put("loop_count", (path.exit - path.start) / (path.end - path.start));
  return true;
}

bool CueWriter::write_audio(KeyWriter& keys, const VoiceAudio& audio) {
  if (audio.clip != nullptr && !write_clip(keys, audio)) return false;
  if (audio.clip == nullptr && audio.path.exit == kNever) keys.put("loop", true);
  const int rate = audio.clip != nullptr ? audio.clip->info.rate : kUnknownRate;
  if (audio.from != 0) keys.put("from", static_cast<double>(audio.from) / rate);
  return true;
}

void CueWriter::write_values(KeyWriter& keys, const LayerValues& values) const {
  layer_value_keys(keys, values);
  if (values.curves != nullptr) keys.raw("curves", curves_.at(values.curves));
}

bool CueWriter::write_play(KeyWriter& keys, const Command& command) {
  const Launch& launch = command.launch;
  bool is_whole = launch.layers != nullptr || write_audio(keys, launch.audio);
  std::vector<std::string> layers;
  for (const LayerLaunch* layer = launch.layers; layer != nullptr && is_whole; layer = layer->next) {
    KeyWriter own(core_.config.rate);
    if (layer != launch.layers) own.raw("voice", names.of(layer->voice));
    is_whole = write_audio(own, layer->audio);
    write_values(own, layer->values);
    layer_keys(own, *layer);
    layers.push_back(own.object());
  }
  if (!is_whole) {
    for_each_voice_of(command, [&](Voice voice) { names.leave_out(voice); });
    return false;
  }
  keys.raw("sound", names.of_group(launch.family.sound));
  keys.raw("bus", names.of_group(launch.family.bus));
  if (launch.family.emitter != kNoIndex) keys.raw("emitter", names.of_group(launch.family.emitter));
  if (launch.anchor == Anchor::kOwn) keys.put("position", command.order.vector);
  launch_keys(keys, launch);
  spatial_keys(keys, *launch.spatial);
  if (command.order.other == kConducted) keys.put("held", true);
  if (!layers.empty()) keys.list("layers", layers);
  return true;
}

std::string CueWriter::write(const LayerCurves& curves) {
  std::vector<std::string> list;
  for (const LayerCurves::Setting& setting : curves.settings) {
    for (const LayerCurves::Bound& bound : setting.curves) {
      KeyWriter own(core_.config.rate);
      own.raw("parameter", json_string(bound.curve->parameter));
      own.choice("sets", *bound.curve, &Curve::sets, kCurveWords);
      if (setting.sets == Curve::Sets::kSend) own.raw("to", names.of_group(curves.sends[setting.send]));
      own.put("points", bound.curve->points);
      list.push_back(own.object());
    }
  }
  KeyWriter keys(core_.config.rate);
  keys.raw("add_curves", curves_[&curves] = fmt::format("\"curves:{}\"", ++curves_added_));
  keys.list("curves", list);
  return keys.members();
}

void CueWriter::write_piece(KeyWriter& keys, const MusicPiece& piece) {
  piece_keys(keys, piece);
  keys.put("track", tracks_.try_emplace(piece.track, static_cast<int>(tracks_.size())).first->second);
  if (piece.follows != 0) keys.raw("follows", name_of_piece(piece.follows));
  std::vector<std::string> voices;
  for (const MusicPiece::Part& part : piece.parts) {
    if (const std::string name = names.of(part.voice); !name.empty()) voices.push_back(name);
  }
  keys.list("voices", voices);
  if (piece.has_tempo && piece.song) keys.raw("song", json_of_tempo(piece.song->tempo.tempo(), core_.config.rate));
}

bool CueWriter::write_control(KeyWriter& keys, const Order& order) const {
  const auto effect = effects_.find(Chain::id_in(order.other));
  if (effect == effects_.end()) return false;
  keys.raw("name", effect->second.name);
  keys.raw("control", json_string(effect->second.controls[Chain::control_in(order.other)]));
  keys.put("value", Setting::value_in(order.value));
  return true;
}

std::string CueWriter::write(const EffectRecord& effect, const BuiltinEffect* builtin) {
  if (builtin == nullptr) {
    missing.push_back("the game's own effect " + core_.racks->effects.describe(effect));
    effects_.erase(effect.link->id);
    return {};
  }
  NamedEffect& named = effects_[effect.link->id] = {names.unique(effect.name), {"engaged", "removed"}};
  for (const Parameter& parameter : find_effect_type(builtin->type)->parameters)
    named.controls.push_back(parameter.name);

  KeyWriter keys(core_.config.rate);
  keys.raw("add_effect", names.of(effect.bus));
  keys.raw("name", named.name);
  keys.raw("type", json_string(builtin->type));
  if (!builtin->preset.empty()) keys.raw("preset", json_string(builtin->preset));
  KeyWriter values(core_.config.rate);
  std::map<std::string_view, float> last_values;
  for (const BuiltinEffect::Value& value : builtin->values) last_values[value.name] = value.value;
  for (const auto& [name, value] : last_values) values.put(name, value);
  keys.raw("values", values.object());
  if (!builtin->file.empty()) keys.raw("response", names.of_file(core_.config.files->canonical(builtin->file)));
  if (effect.side_chain) keys.raw("side_chain", names.of(effect.side_chain));
  std::vector<std::string> after;
  for (const std::uint32_t id : effect.link->after) {
    if (effects_.contains(id)) after.push_back(effects_[id].name);
  }
  keys.list("after", after);
  return keys.members();
}

}  // namespace sori

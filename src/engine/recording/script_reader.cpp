// A recording's cues, and the names in them.

#include "engine/recording/script_reader.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "bank/source_files.hpp"
#include "bank/words.hpp"
#include "engine/core.hpp"
#include "engine/recording/file.hpp"

namespace sori {
namespace {

const RecordedVerb* verb_of_cue(JsonValue cue) {
  const std::vector<JsonValue> members = cue.members();
  const auto has = [&](std::string_view key) {
    return std::ranges::find(members, key, &JsonValue::key) != members.end();
  };
  for (const RecordedVerb& verb : recorded_verbs()) {
    if (has(verb.key) && (verb.value_key.empty() || has(verb.value_key))) return &verb;
  }
  return nullptr;
}

int kind_made_by(Verb verb) {
  if (verb == Verb::kPlay) return kNamedVoice;
  if (verb == Verb::kAddPiece) return kNamedPiece;
  if (verb == Verb::kMakeSound) return kNamedSound;
  if (verb == Verb::kMakeTag) return kNamedTag;
  return verb == Verb::kMakeBus ? kNamedBus : kNamedEmitter;
}

}  // namespace

ScriptReader::ScriptReader(EngineCore& core, BlockTempo& tempo, ReplayScript& script)
    : core_(core), tempo_(tempo), script_(script) {
  const auto know = [&](std::string name, Target target, int is) {
    things_[first_names_.emplace_back(std::move(name))] = {target, is, 1};
    groups_ = std::max(groups_, target.index + 1);
  };
  know("nothing", Voice(), kNamedNothing);
  for (const auto& [name, bus] : core.groups.buses()) {
    know("bus:" + name, bus, bus == core.groups.master() ? kNamedBus | kNamedStrip : kNamedBus);
  }
  things_["bus:master"].depth = 0;
  for (int i = 0; i < kMaxListeners; ++i) {
    know(fmt::format("listener:{}", i), Movable(core.groups.listener(i)).target, kNamedListener);
  }
}

void ScriptReader::read(JsonValue files, JsonValue cues) {
  for (const JsonValue entry : files.members()) {
    KeyReader keys(entry, core_.config.rate);
    File& file = files_[entry.key()] = {entry};
    const JsonValue path = keys.fields.required("file");
    if (const auto text = path.text()) file.path = SourceFiles::resolve(*text, path).value_or("");
    file.fingerprint = keys.fields["fingerprint"].text().value_or("");
    clip_keys(keys, file.recorded);
    keys.fields.finish("a file");
  }
  for (const JsonValue cue : cues.items()) read_cue(cue);
  core_.mixer.grow_groups(groups_, links_);
  core_.mixer.grow_sends(sends_);
  core_.mixer.grow_voices(voices_);
  core_.mixer.grow_emitter_voices(voices_);
}

void ScriptReader::read_cue(JsonValue cue) {
  cue_ = cue;
  KeyReader keys(cue, core_.config.rate);
  if (!cue.is(JsonType::kObject)) return;
  Step step{keys.time(keys.fields["at"], kMaxPosition.count()).value_or(0)};
  if (read_happening(keys, step.at)) return keys.fields.finish("a cue");
  if (const JsonValue name = keys.fields["add_curves"]) {
    read_curve_list(keys, name);
    return keys.fields.finish("a cue");
  }
  if (!script_.steps.empty() && step.at < script_.steps.back().at) cue.problem("it is earlier than the cue before it");

  const std::size_t problems_before = cue.problems().count();
  if (const JsonValue bus = keys.fields["add_effect"]) {
    read_effect(keys, bus, step);
  } else if (const RecordedVerb* const verb = verb_of_cue(cue)) {
    read_order(keys, *verb, step);
  } else {
    cue.problem("this is not a cue that a recording can have");
  }
  // After a problem, some keys have not been looked at.
  if (cue.problems().count() == problems_before) keys.fields.finish("a cue");
  script_.steps.push_back(step);
}

bool ScriptReader::read_happening(KeyReader& keys, Frame at) {
  if (const JsonValue tempo = keys.fields["tempo"]) {
    KeyReader::get(tempo, script_.tempos[at], {"tempo", 0, 1e12});
    return true;
  }
  const JsonValue name = keys.fields["underrun"];
  if (!name) return false;
  std::int64_t check = 0;
  KeyReader::get(keys.fields.required("check"), check, {"check", 0, 1e12});
  Tape::Gap gap;
  KeyReader::get(keys.fields["gap_start"], gap.begin, {"gap_start", 0, 1e9});
  gap.end = gap.begin;
  KeyReader::get(keys.fields["gap_end"], gap.end, {"gap_end", static_cast<double>(gap.begin), 1e9});
  if (const Thing* const voice = find(name, kNamedVoice)) script_.underruns[{at, voice->target.index, check}] = gap;
  return true;
}

void ScriptReader::read_order(KeyReader& keys, const RecordedVerb& verb, Step& step) {
  const JsonValue name = keys.fields[verb.key];
  Thing* const subject = verb.subjects == kNamedAnew ? add(name, verb.verb) : find(name, verb.subjects);
  if (subject == nullptr) return;
  Order& order = step.command.order;
  order.verb = verb.verb;
  order.target = subject->target;
  if (verb.verb == Verb::kSeek) {
    KeyReader::get(keys.fields[verb.value_key], order.value, verb.range);
  } else if (float value = 0; verb.takes_number()) {
    KeyReader::get(keys.fields[verb.value_key], value, verb.range);
    order.value = value;
  } else if (verb.takes_vector()) {
    KeyReader::get(keys.fields[verb.value_key], order.vector);
  }
  order.fade = static_cast<std::int32_t>(keys.time(keys.fields["fade"], kMaxFade.count() + 1).value_or(0));
  // What later commands rely on cannot be put off or taken back.
  const bool builds = verb.key.starts_with("add_");
  if (const auto due = builds ? std::nullopt : keys.time(keys.fields["due"], kMaxPosition.count())) {
    order.at = *due;
    const bool cancelled = keys.fields["cancelled"].boolean().value_or(false);
    order.ticket = cancelled ? ReplayScript::kCancelled : ReplayScript::kKept;
  }
  if (verb.verb == Verb::kSetPan && keys.fields["one_layer"].boolean().value_or(false)) order.other = kOneLayer;
  read_own_keys(keys, *subject, step);
}

void ScriptReader::read_own_keys(KeyReader& keys, Thing& subject, Step& step) {
  Order& order = step.command.order;
  switch (order.verb) {
    case Verb::kPlay:
      return read_play(keys, subject, step);
    case Verb::kAttach:
      return read_audio(keys, keys.fields.required("audio"), subject, step.command.launch.audio);
    case Verb::kSetParameter:
      return read_parameter(keys, subject, order);
    case Verb::kEditLayer:
      return read_values(keys, subject, step.command.layer = {});
    case Verb::kSetDirection: {
      Vec3 up;
      KeyReader::get(keys.fields["up"], up, {"up", -127, 127});
      order.up = {static_cast<std::int8_t>(up.x), static_cast<std::int8_t>(up.y), static_cast<std::int8_t>(up.z)};
      return;
    }
    case Verb::kMakeEmitter:
      return KeyReader::get(keys.fields["position"], order.vector);
    case Verb::kAddPiece:
    case Verb::kConduct:
    case Verb::kSetDuck:
      return read_music_keys(keys, subject, step.command);
    case Verb::kSetLimit:
      order.other = keys.fields["steal"].choice(kStealWords).value_or(0);
      return;
    case Verb::kStartSend:
    case Verb::kSetSend:
      return read_send(keys, subject, order);
    case Verb::kMakeLink:
    case Verb::kLink:
    case Verb::kUnlink:
      return read_link(keys, subject, order);
    default:
      return read_bus_keys(keys, subject, step.command);
  }
}

ScriptReader::Thing* ScriptReader::find(JsonValue name, int kinds) {
  const auto text = name.text();
  if (!text) return nullptr;
  const auto found = things_.find(*text);
  if (found != things_.end() && (found->second.is & kinds) != 0) return &found->second;
  name.problem(quote(*text) +
               (found == things_.end() ? " is not made by any cue before this one" : " cannot be used here"));
  return nullptr;
}

ScriptReader::Thing* ScriptReader::name_anew(JsonValue name) {
  const auto text = name.text();
  if (!text) return nullptr;
  const auto [thing, is_new] = things_.try_emplace(*text);
  if (!is_new) name.problem(quote(*text) + " has been made already");
  return is_new ? &thing->second : nullptr;
}

ScriptReader::Thing* ScriptReader::add(JsonValue name, Verb verb) {
  if (groups_ == kMaxGroups) {
    cue_.problem(fmt::format("a recording has at most {} sounds, tags, buses and emitters", kMaxGroups));
    return nullptr;
  }
  Thing* const thing = name_anew(name);
  if (thing == nullptr) return nullptr;
  const int kind = kind_made_by(verb);
  if (kind == kNamedPiece) return &(*thing = {core_.groups.master(), kind});
  const Target target = kind == kNamedVoice ? Target(Voice{voices_++, 1}) : Target(Sound{groups_++, 1});
  if (kind == kNamedVoice || kind == kNamedEmitter) core_.mixer.open_position(target, false);
  return &(*thing = {target, kind});
}

ScriptReader::File* ScriptReader::find_file(JsonValue name) {
  const auto text = name.text();
  const auto found = text ? files_.find(*text) : files_.end();
  if (text && found == files_.end()) name.problem(quote(*text) + R"( is not among the "files")");
  if (found == files_.end()) return nullptr;
  File& file = found->second;
  if (const std::string_view recorded = std::exchange(file.fingerprint, {}); !recorded.empty()) {
    // One that cannot be read is refused where it is loaded.
    const auto now =
        core_.config.files->open(file.path).and_then([](const auto& open) { return fingerprint_of(*open); });
    if (now && *now != recorded) warn_of_change(file);
  }
  return &file;
}

void ScriptReader::warn_of_change(File& file) const {
  if (std::exchange(file.has_changed, true)) return;
  core_.logger.warn(fmt::format("{}: {} is not as it was when this was recorded, so the mix may differ",
                                file.place.place().describe(), file.path));
}

}  // namespace sori

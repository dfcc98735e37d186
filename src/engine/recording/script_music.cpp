// A recording's cues for music and ducking.

#include <cmath>

#include "engine/core.hpp"
#include "engine/recording/script_reader.hpp"

namespace sori {
namespace {

Result<TempoMap> read_recorded_tempo(JsonValue json, int rate) {
  KeyReader keys(json, rate);
  Tempo tempo;
  tempo_keys(keys, tempo);
  tempo.first_beat = Seconds(keys.fields["first_beat"].number(-kMaxBeat, kMaxBeat).value_or(0));
  for (const JsonValue change : keys.fields["changes"].items()) {
    JsonFields fields(change);
    tempo.changes.push_back({fields["beat"].number(0, kMaxBeat).value_or(0), fields["bpm"].number(kMinBpm, kMaxBpm),
                             fields["beats_per_bar"].integer(1, std::numeric_limits<int>::max())});
    fields.finish("a change of tempo");
  }
  keys.fields.finish("a tempo");
  return TempoMap::make(tempo);
}

}  // namespace

void ScriptReader::read_piece(KeyReader& keys, Thing& named, Command& command) {
  MusicPiece& piece = script_.pieces.emplace_back();
  command.piece = &piece;
  piece.serial = named.serial = static_cast<std::uint32_t>(script_.pieces.size());
  piece_keys(keys, piece);
  piece.track = keys.fields["track"].unsigned_64().value_or(0);
  if (const Thing* const before = find(keys.fields["follows"], kNamedPiece)) piece.follows = before->serial;
  for (const JsonValue name : keys.fields["voices"].items()) {
    Thing* const voice = find(name, kNamedHeldVoice);
    if (voice == nullptr) continue;
    voice->is &= ~kNamedHeldVoice;
    piece.parts.push_back({{voice->target.index, voice->target.generation}});
  }
  if (piece.kind != MusicPiece::Kind::kStinger) piece.song = std::make_shared<Song>();

  const JsonValue tempo = piece.song ? keys.fields["song"] : JsonValue();
  if (!tempo) return;
  const Result<TempoMap> map = read_recorded_tempo(tempo, core_.config.rate);
  if (!map) return tempo.problem(map.error().message);
  piece.has_tempo = true;
  piece.song->tempo = *map;
}

void ScriptReader::read_music_keys(KeyReader& keys, Thing& subject, Command& command) {
  Order& order = command.order;
  if (order.verb == Verb::kAddPiece) return read_piece(keys, subject, command);
  if (order.verb == Verb::kConduct) {
    if (std::exchange(subject.conducted, true)) cue_.problem("it has been asked for already");
    order.other = subject.serial;
    return;
  }
  if (const Thing* const cause = find(keys.fields.required("by"), kNamedBus)) order.other = cause->target.index;
  KeyReader::get(keys.fields["release"], order.vector.x, kFadeRange);
}

}  // namespace sori

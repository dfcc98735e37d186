#pragma once

#include <memory>
#include <optional>
#include <span>

#include "bank/reader.hpp"

// The keys for music and mix states.
namespace sori {

class CueSubjects;
struct TimelineTable;

std::optional<Seconds> read_fade_time(JsonValue value);
MusicPoint read_music_point(JsonValue value, MusicPoint otherwise = MusicPoint::kAtOnce);
/// The number of the name, or a problem. `what` is such as "scene".
std::optional<int> find_named(JsonValue value, const NameTable& names, std::string_view what);

/// "bpm" and the keys that go with it. Null if there are none.
std::shared_ptr<const TempoMap> read_tempo(JsonFields& fields);

/// A bus's "duck".
void read_ducks(JsonValue value, int bus, ScoreTable& score, BankReader& bank);

/// The "playlists", "snapshots" and "scenes" of all the banks, once their buses and sounds have been read.
void read_score(std::span<JsonFields> banks, BankTable& table, BankReader& bank, SourceFiles& files,
                const LoadedNames& loaded);

/// Finds the buses that would duck themselves.
void check_ducks(const BankTable& table, Problems& problems);

/// `subject` is the value of the key that marks the cue.
MusicCue read_music_cue(MusicCue::Verb verb, JsonValue subject, JsonFields& fields, TimelineTable& table,
                        BankReader& bank, CueSubjects& subjects);

}  // namespace sori

#include "bank/score/keys.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "bank/timeline/cue_subjects.hpp"
#include "bank/words.hpp"
#include "sori/tempo_map.hpp"

namespace sori {
namespace {

constexpr int kMostBeatsPerBar = 1000;

void read_track_keys(JsonValue subject, JsonFields& fields, MusicCue& cue, const ScoreTable& score,
                     CueSubjects& subjects) {
  const bool is_stinger = cue.verb == MusicCue::Verb::kStinger;
  if (subject.is(JsonType::kText) && !is_stinger) {
    const auto name = subject.text();
    if (!name) return;
    cue.music.playlist = score.playlist_names.find(*name);
  }
  if (const auto sound = cue.music.playlist ? std::nullopt : subjects.sound(subject)) cue.music.sound = sound->number;
  if (is_stinger) return;
  if (const auto bridge = subjects.sound(fields["bridge"])) cue.bridge = bridge->number;
  cue.equal_power = fields["crossfade"].choice({"equal_power", "linear"}).value_or(0) == 0;
  cue.tempo = read_tempo(fields);
}

}  // namespace

std::optional<Seconds> read_fade_time(JsonValue value) {
  const auto seconds = value.number(0, kMaxFade.count());
  return seconds ? std::optional(Seconds(*seconds)) : std::nullopt;
}

MusicPoint read_music_point(JsonValue value, MusicPoint otherwise) {
  const auto word = value.choice(kMusicPointWords);
  return word ? static_cast<MusicPoint>(*word) : otherwise;
}

std::optional<int> find_named(JsonValue value, const NameTable& names, std::string_view what) {
  const auto name = value.text();
  const auto number = name ? names.find(*name) : std::nullopt;
  if (name && !number) {
    value.problem(fmt::format("no {} is named {}{}", what, quote(*name), names.suggestion(*name, value.problems())));
  }
  return number;
}

std::shared_ptr<const TempoMap> read_tempo(JsonFields& fields) {
  const JsonValue bpm = fields["bpm"];
  const JsonValue metre = fields["beats_per_bar"];
  const JsonValue first = fields["first_beat"];
  const JsonValue changes = fields["tempo_changes"];
  if (!bpm) {
    for (const JsonValue key : {metre, first, changes}) {
      if (key) key.problem(R"(it needs a "bpm" as well)");
    }
    return nullptr;
  }
  Tempo tempo;
  tempo.bpm = bpm.number(kMinBpm, kMaxBpm).value_or(tempo.bpm);
  tempo.beats_per_bar = metre.integer(1, kMostBeatsPerBar).value_or(tempo.beats_per_bar);
  tempo.first_beat = Seconds(first.number(-kMaxFade.count(), kMaxFade.count()).value_or(0));
  for (const JsonValue change : changes.items()) {
    JsonFields keys(change);
    const auto beat = keys.required("beat").number(0, kMaxBeat);
    const TempoChange read{beat.value_or(0), keys["bpm"].number(kMinBpm, kMaxBpm),
                           keys["beats_per_bar"].integer(1, kMostBeatsPerBar)};
    if (beat) tempo.changes.push_back(read);
    keys.finish("a tempo change");
  }
  Result<TempoMap> map = TempoMap::make(tempo);
  if (!map) (changes ? changes : bpm).problem(map.error().message);
  return map ? std::make_shared<TempoMap>(std::move(*map)) : nullptr;
}

void read_ducks(JsonValue value, int bus, ScoreTable& score, BankReader& bank) {
  for (const JsonValue item : value.one_or_many()) {
    JsonFields fields(item);
    Duck duck;
    duck.volume = fields["volume"].real(0, 1).value_or(duck.volume);
    duck.attack = read_fade_time(fields["attack"]).value_or(duck.attack);
    duck.release = read_fade_time(fields["release"]).value_or(duck.release);
    for (const JsonValue cause : fields.required("by").one_or_many()) {
      const auto by = bank.find_bus(cause);
      if (by) score.ducks.push_back({bus, *by, duck, cause.place()});
      if (by && score.ducks.size() == kMaxDucks + 1) cause.problem(fmt::format("the limit is {} ducks", kMaxDucks));
    }
    fields.finish("a duck");
  }
}

void check_ducks(const BankTable& table, Problems& problems) {
  for (const DuckEntry& duck : table.score.ducks) {
    // Counted, since the parents may make a cycle.
    std::optional<int> above = duck.bus;
    for (std::size_t i = 0; above && above != duck.by && i < table.buses.size(); ++i)
      above = table.buses[*above].parent;
    if (above != duck.by && duck.by != kMasterBus) continue;
    problems.add(duck.place.describe(), fmt::format("{} would duck itself, since its sound is on {}",
                                                    quote(table.bus_names[duck.bus]), quote(table.bus_names[duck.by])));
  }
}

MusicCue read_music_cue(MusicCue::Verb verb, JsonValue subject, JsonFields& fields, TimelineTable& table,
                        BankReader& bank, CueSubjects& subjects) {
  using enum MusicCue::Verb;
  const ScoreTable& score = table.bank.score;
  MusicCue cue{.verb = verb == kPlay && subject.is(JsonType::kNull) ? kStop : verb};
  if (verb != kStartSnapshot && verb != kStopSnapshot) {
    cue.on = read_music_point(fields["on"], verb == kStinger ? MusicPoint::kBeat : MusicPoint::kAtOnce);
  }
  if (cue.verb == kPlay || verb == kPush || verb == kStinger) {
    read_track_keys(subject, fields, cue, score, subjects);
    cue.play = static_cast<int>(table.plays.size());
    table.plays.push_back({bank.read_play_keys(fields), subjects.add_voice_name(fields["as"])});
    if (const auto fade = table.plays.back().keys.fade) cue.fade = Seconds(*fade);
    return cue;
  }
  cue.fade = read_fade_time(fields["fade"]);
  if (verb == kScene) {
    if (const auto scene = find_named(subject, score.scene_names, "scene")) {
      cue.name = score.scene_names[*scene];
      cue.music = score.scenes[*scene].music.value_or(MusicName());
    }
  } else if (verb == kStartSnapshot || verb == kStopSnapshot) {
    if (const auto number = find_named(subject, score.snapshot_names, "snapshot"))
      cue.name = score.snapshot_names[*number];
  } else if (verb != kPlay && subject.boolean() == false) {
    subject.problem("it must be true");
  }
  return cue;
}

}  // namespace sori

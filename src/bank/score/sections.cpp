// A bank's playlists, snapshots and scenes.

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "bank/routing/keys.hpp"
#include "bank/score/keys.hpp"
#include "bank/words.hpp"

namespace sori {
namespace {

// Whether the member's key is new, in which case its entry is the next to add.
bool add_named(JsonValue member, NameTable& names, std::string_view what) {
  const int count = names.size();
  if (member.key().empty()) member.problem(fmt::format("a {} needs a name", what));
  if (names.add(member.key()) == count) return true;
  member.problem(fmt::format("there is already a {} named {}", what, quote(member.key())));
  return false;
}

class ScoreReader {
 public:
  ScoreReader(BankTable& table, BankReader& bank, SourceFiles& files, const LoadedNames& loaded)
      : table_(table), score_(table.score), bank_(bank), files_(files), loaded_(loaded) {}

  void read_playlist(JsonValue value) {
    JsonFields fields(value);
    PlaylistEntry playlist{.shuffle = fields["shuffle"].boolean().value_or(false),
                           .loop = fields["loop"].boolean().value_or(true)};
    const JsonValue list = fields.required("sounds");
    const std::vector<JsonValue> items = list.items();
    if (list.is(JsonType::kList) && items.empty()) list.problem("a playlist needs at least one sound");
    for (const JsonValue item : items) {
      playlist.ids.push_back(read_name(item, Kind::kSound, table_.sound_ids, "sound"));
      if (const auto sound = table_.sound_ids.find(playlist.ids.back())) playlist.sounds.push_back(*sound);
    }
    fields.finish("a playlist");
    if (table_.sound_ids.find(value.key()) || loaded_.has(Kind::kSound, value.key())) {
      value.problem("a sound has this id too; give the playlist another name");
    }
    if (add_named(value, score_.playlist_names, "playlist")) score_.playlists.push_back(std::move(playlist));
  }

  void read_snapshot(JsonValue value) {
    JsonFields fields(value);
    SnapshotEntry snapshot;
    snapshot.fade = read_fade_time(fields["fade"]).value_or(snapshot.fade);
    for (const JsonValue state : fields.required("buses").members()) {
      const auto bus = bank_.find_bus(state.key(), state);
      if (!bus) continue;
      JsonFields keys(state);
      if (const auto volume = keys["volume"].real(0, kMaxVolume)) snapshot.volumes.emplace_back(*bus, *volume);
      for (const SendEntry& send : read_sends(keys["sends"], bank_)) snapshot.sends.push_back({*bus, send});
      for (const JsonValue effect : keys["effects"].members()) read_effect_state(effect, *bus, snapshot);
      keys.finish("a bus of a snapshot");
    }
    fields.finish("a snapshot");
    if (add_named(value, score_.snapshot_names, "snapshot")) score_.snapshots.push_back(std::move(snapshot));
  }

  void read_scene(JsonValue value) {
    JsonFields fields(value);
    SceneEntry scene{.on = read_music_point(fields["on"]), .fade = read_fade_time(fields["fade"])};
    if (const JsonValue music = fields["music"]) scene.music = read_music(music);
    scene.snapshot = read_name(fields["snapshot"], Kind::kSnapshot, score_.snapshot_names, "snapshot");
    for (const JsonValue item : fields["preload"].one_or_many()) scene.preload.push_back(read_preload(item));
    fields.finish("a scene");
    if (add_named(value, score_.scene_names, "scene")) score_.scenes.push_back(std::move(scene));
  }

 private:
  using Kind = LoadedNames::Kind;

  std::string read_name(JsonValue value, Kind kind, const NameTable& own, std::string_view what) const {
    const auto name = value.text();
    if (name && !own.find(*name) && !loaded_.has(kind, *name)) find_named(value, own, what);
    return std::string(name.value_or(""));
  }

  void read_effect_state(JsonValue state, int bus, SnapshotEntry& snapshot) const {
    const std::string_view name = state.key();
    std::vector<Parameter> parameters;
    std::string others;
    const EffectEntry* own = nullptr;
    for (const EffectEntry& effect : table_.routing.effects) {
      if (effect.bus != bus) continue;
      if (effect.name == name) own = &effect;
      others += (others.empty() ? "it has " : ", ") + quote(effect.name);
    }
    const auto earlier = own != nullptr ? std::nullopt : loaded_.effect(table_.bus_names[bus], name);
    if (own == nullptr && !earlier) {
      return state.problem(fmt::format("bus {} has no effect named {}; {}", quote(table_.bus_names[bus]), quote(name),
                                       others.empty() ? R"(add one to its "effects" under "buses")" : others));
    }
    if (earlier) {
      for (const EffectInfo::Value& known : earlier->parameters)
        parameters.push_back({known.name, 0, known.min, known.max});
    }
    const EffectType type = own != nullptr ? *find_effect_type(own->effect.type) : EffectType{.parameters = parameters};

    JsonFields fields(state);
    std::vector<BuiltinEffect::Value> values = read_effect_values(fields, type);
    if (const auto bypass = fields["bypass"].boolean()) values.push_back({"bypass", *bypass ? 1.0F : 0.0F});
    fields.finish("an effect of a snapshot");
    for (BuiltinEffect::Value& value : values) snapshot.effects.push_back({bus, std::string(name), std::move(value)});
  }

  MusicName read_music(JsonValue value) const {
    const auto name = value.is(JsonType::kNull) ? std::nullopt : value.text();
    if (!name) return {};
    MusicName music{table_.sound_ids.find(*name), score_.playlist_names.find(*name)};
    if (!music.is_silence()) return music;
    if (loaded_.has(Kind::kSound, *name) || loaded_.has(Kind::kPlaylist, *name)) return {.path = std::string(*name)};
    const auto path = SourceFiles::resolve(*name, value);
    if (!path || files_.check(*path)) return {.path = path.value_or("")};
    std::string hint = table_.sound_ids.suggestion(*name, value.problems());
    if (hint.empty()) hint = score_.playlist_names.suggestion(*name, value.problems());
    value.problem(fmt::format("no sound, playlist or file is named {}{}", quote(*name), hint));
    return {};
  }

  std::string read_preload(JsonValue value) const {
    const auto name = value.text();
    if (!name) return {};
    if (!name->starts_with(kTagPrefix)) return read_name(value, Kind::kSound, table_.sound_ids, "sound");
    const std::string_view tag = name->substr(kTagPrefix.size());
    if (!table_.tag_names.find(tag) && !loaded_.has(Kind::kTag, tag)) {
      value.problem(
          fmt::format("no sound has the tag {}{}", quote(tag), table_.tag_names.suggestion(tag, value.problems())));
    }
    return std::string(*name);
  }

  BankTable& table_;
  ScoreTable& score_;
  BankReader& bank_;
  SourceFiles& files_;
  const LoadedNames& loaded_;
};

}  // namespace

void read_score(std::span<JsonFields> banks, BankTable& table, BankReader& bank, SourceFiles& files,
                const LoadedNames& loaded) {
  ScoreReader reader(table, bank, files, loaded);
  for (JsonFields& fields : banks) {
    for (const JsonValue playlist : fields["playlists"].members()) reader.read_playlist(playlist);
    for (const JsonValue snapshot : fields["snapshots"].members()) reader.read_snapshot(snapshot);
  }
  for (JsonFields& fields : banks) {
    for (const JsonValue scene : fields["scenes"].members()) reader.read_scene(scene);
  }
}

}  // namespace sori

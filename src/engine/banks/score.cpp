#include "engine/banks/score.hpp"

#include <algorithm>
#include <utility>

#include "engine/core.hpp"
#include "engine/music/mix_states.hpp"
#include "engine/music/music_book.hpp"
#include "engine/music/snapshots.hpp"

namespace sori {
namespace {

// Sounds go by their ids, which outlast an unload and a later load.
BankScore score_of(const BankTable& table, std::span<const Bus> buses) {
  const ScoreTable& score = table.score;
  BankScore made;
  for (int i = 0; i < score.playlist_names.size(); ++i) {
    const PlaylistEntry& entry = score.playlists[i];
    made.playlists.emplace(score.playlist_names[i],
                           Playlist{{entry.ids.begin(), entry.ids.end()}, entry.shuffle, entry.loop});
  }
  for (int i = 0; i < score.snapshot_names.size(); ++i) {
    const SnapshotEntry& entry = score.snapshots[i];
    Snapshot snapshot{.fade = entry.fade};
    for (const auto& [bus, volume] : entry.volumes) snapshot.levels.push_back({buses[bus], volume});
    for (const auto& [from, send] : entry.sends) snapshot.sends.push_back({buses[from], buses[send.bus], send.level});
    for (const auto& [bus, effect, to] : entry.effects)
      snapshot.effects.push_back({buses[bus], effect, to.name, to.value});
    made.snapshots.emplace(score.snapshot_names[i], std::move(snapshot));
  }
  for (int i = 0; i < score.scene_names.size(); ++i) {
    const SceneEntry& entry = score.scenes[i];
    Scene scene{.snapshot = entry.snapshot, .preload = entry.preload, .on = entry.on, .fade = entry.fade};
    if (const auto& music = entry.music) {
      scene.music = music->sound      ? table.sound_ids[*music->sound]
                    : music->playlist ? score.playlist_names[*music->playlist]
                                      : music->path;
    }
    made.scenes.emplace(score.scene_names[i], std::move(scene));
  }
  return made;
}

// Null if no bank has the name.
template <class Map>
const typename Map::mapped_type* latest_in_banks(const MixStates& states, Map BankScore::*kind,
                                                 const std::string& name) {
  const typename Map::mapped_type* latest = nullptr;
  for (const auto& [number, bank] : states.banks) {
    if (const auto found = (bank.*kind).find(name); found != (bank.*kind).end()) latest = &found->second;
  }
  return latest;
}

// Under the lock. Makes each of these names mean what the banks now say.
void redefine(EngineCore& core, const BankScore& names) {
  MixStates& states = *core.mix_states;
  for (const auto& [name, former] : names.playlists) {
    const Playlist* const playlist = latest_in_banks(states, &BankScore::playlists, name);
    playlist != nullptr ? core.music->set_playlist(name, *playlist) : core.music->forget_playlist(name);
  }
  for (const auto& [name, former] : names.snapshots) {
    const Snapshot* const snapshot = latest_in_banks(states, &BankScore::snapshots, name);
    snapshot != nullptr ? define_snapshot(core, name, *snapshot) : forget_snapshot(core, name);
  }
  for (const auto& [name, former] : names.scenes) {
    states.scenes.erase(name);
    if (const Scene* const scene = latest_in_banks(states, &BankScore::scenes, name))
      states.scenes.emplace(name, *scene);
    if (states.scene == name && !states.scenes.contains(name)) states.scene.clear();
  }
}

bool any_sound_has_tag(EngineCore& core, std::string_view name) {
  return std::ranges::any_of(core.library.records(), [&](const SoundRecord& sound) {
    return sound.handle && std::ranges::any_of(core.groups[sound.handle.index].links, [&](const auto& link) {
             return link.joined != 0 && core.groups[link.tag].name == name;
           });
  });
}

}  // namespace

// The reader has checked every value. The engine logs whatever it still refuses, which takes a clash with the game's.
std::uint64_t install_score(Engine& engine, const BankTable& table, std::span<const Bus> buses, std::uint64_t number) {
  for (const DuckEntry& entry : table.score.ducks) {
    Duck duck = entry.duck;
    duck.by = buses[entry.by];
    static_cast<void>(engine.set_duck(buses[entry.bus], duck));
  }
  BankScore score = score_of(table, buses);
  EngineCore& core = core_of(engine);
  const EngineCore::Lock lock(core);
  if (number == 0) number = ++core.mix_states->turns;
  BankScore& kept = core.mix_states->banks[number];
  std::swap(kept, score);
  redefine(core, score);
  redefine(core, kept);
  return number;
}

void remove_score(Engine& engine, std::uint64_t number) {
  EngineCore& core = core_of(engine);
  const EngineCore::Lock lock(core);
  if (const auto gone = core.mix_states->banks.extract(number)) redefine(core, gone.mapped());
}

LoadedNames loaded_names(Engine& engine, const BankTable* before) {
  static const BankTable nothing;
  const BankTable& own = before != nullptr ? *before : nothing;
  const auto has = [&engine, &own](LoadedNames::Kind kind, std::string_view name) {
    using enum LoadedNames::Kind;
    EngineCore& core = core_of(engine);
    const EngineCore::Lock lock(core);
    if (kind == kSound) return !own.sound_ids.find(name) && core.library.find_id(name);
    if (kind == kPlaylist) return !own.score.playlist_names.find(name) && core.music->has_playlist(name);
    if (kind == kSnapshot) return !own.score.snapshot_names.find(name) && core.mix_states->snapshots.contains(name);
    return any_sound_has_tag(core, name);
  };
  const auto effect = [&engine, &own](std::string_view bus, std::string_view name) {
    const bool was_its_own = std::ranges::any_of(own.routing.effects, [&](const EffectEntry& entry) {
      return own.bus_names[entry.bus] == bus && entry.name == name;
    });
    return was_its_own ? std::nullopt : engine.info(engine.find_effect(engine.find_bus(bus), name));
  };
  return {has, effect};
}

}  // namespace sori

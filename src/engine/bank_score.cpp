#include "engine/bank_score.hpp"

#include <utility>

namespace sori {

// The reader has checked every value. The engine logs whatever it still refuses, which takes a clash with the game's.
void install_score(Engine& engine, const ScoreTable& score, std::span<const Bus> buses, std::span<const Sound> sounds) {
  const auto handles = [&](const std::vector<int>& numbers) {
    std::vector<Sound> found(numbers.size());
    for (std::size_t i = 0; i < numbers.size(); ++i) found[i] = sounds[numbers[i]];
    return found;
  };
  for (const DuckEntry& entry : score.ducks) {
    Duck duck = entry.duck;
    duck.by = buses[entry.by];
    (void)engine.set_duck(buses[entry.bus], duck);
  }
  for (int i = 0; i < score.playlist_names.size(); ++i) {
    const PlaylistEntry& entry = score.playlists[i];
    (void)engine.set_playlist(score.playlist_names[i], {handles(entry.sounds), entry.shuffle, entry.loop});
  }
  for (int i = 0; i < score.snapshot_names.size(); ++i) {
    Snapshot snapshot{.fade = score.snapshots[i].fade};
    for (const auto& [bus, volume] : score.snapshots[i].volumes) snapshot.levels.push_back({buses[bus], volume});
    (void)engine.set_snapshot(score.snapshot_names[i], std::move(snapshot));
  }
  for (int i = 0; i < score.scene_names.size(); ++i) {
    const SceneEntry& entry = score.scenes[i];
    Scene scene{.snapshot = entry.snapshot, .preload = handles(entry.preload), .on = entry.on, .fade = entry.fade};
    if (const auto& music = entry.music) {
      scene.music = music->sound      ? MusicSource(sounds[*music->sound])
                    : music->playlist ? MusicSource(score.playlist_names[*music->playlist])
                                      : MusicSource(music->path);
    }
    (void)engine.set_scene(score.scene_names[i], std::move(scene));
  }
}

}  // namespace sori

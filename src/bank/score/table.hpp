#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "bank/json/value.hpp"
#include "bank/name_table.hpp"
#include "bank/routing/table.hpp"
#include "sori/music.hpp"

// Music and mix states as banks and timelines give them. Buses and sounds are numbers in the BankTable.
namespace sori {

/// What an engine has from the banks that it loaded earlier, and from the game. A bank's score may name it.
struct LoadedNames {
  enum class Kind : std::uint8_t { kSound, kTag, kPlaylist, kSnapshot };

  std::function<bool(Kind, std::string_view name)> has = [](Kind, std::string_view) { return false; };
  std::function<std::optional<EffectInfo>(std::string_view bus, std::string_view name)> effect =
      [](std::string_view, std::string_view) { return std::nullopt; };
};

struct DuckEntry {
  int bus = 0;
  int by = 0;
  /// All but its bus.
  Duck duck;
  JsonPlace place;
};

struct PlaylistEntry {
  std::vector<std::string> ids;
  /// Those of them that are in this table.
  std::vector<int> sounds;
  bool shuffle = false;
  bool loop = true;
};

struct SnapshotEntry {
  struct EffectValue {
    int bus = 0;
    std::string effect;
    BuiltinEffect::Value value;
  };

  std::vector<std::pair<int, float>> volumes;
  std::vector<BusSendEntry> sends;
  std::vector<EffectValue> effects;
  Seconds fade = Snapshot().fade;
};

/// One of the three, or silence.
struct MusicName {
  std::optional<int> sound;
  std::optional<int> playlist;
  /// Or the name of a sound or a playlist that the engine has already.
  std::string path;

  bool is_silence() const { return !sound && !playlist && path.empty(); }
};

struct SceneEntry {
  std::optional<MusicName> music;
  std::string snapshot;
  std::vector<std::string> preload;
  MusicPoint on = MusicPoint::kAtOnce;
  std::optional<Seconds> fade;
};

struct ScoreTable {
  std::vector<DuckEntry> ducks;
  NameTable playlist_names;
  std::vector<PlaylistEntry> playlists;
  NameTable snapshot_names;
  std::vector<SnapshotEntry> snapshots;
  NameTable scene_names;
  std::vector<SceneEntry> scenes;

  /// The sounds that it may play.
  std::vector<int> sounds_of(const MusicName& music) const {
    if (music.playlist) return playlists[*music.playlist].sounds;
    return music.sound ? std::vector{*music.sound} : std::vector<int>();
  }
};

struct MusicCue {
  enum class Verb : std::uint8_t { kPlay, kPush, kStinger, kPop, kStop, kScene, kStartSnapshot, kStopSnapshot };

  Verb verb = Verb::kPlay;
  /// For a scene, its music.
  MusicName music;
  /// The scene or snapshot.
  std::string name;
  /// A number in the timeline's plays.
  std::optional<int> play;
  std::optional<int> bridge;
  MusicPoint on = MusicPoint::kAtOnce;
  std::optional<Seconds> fade;
  bool equal_power = true;
  std::shared_ptr<const TempoMap> tempo;
};

}  // namespace sori

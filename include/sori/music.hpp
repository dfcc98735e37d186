#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sori/handles.hpp"
#include "sori/units.hpp"
#include "sori/voice.hpp"

namespace sori {

class TempoMap;

/// The crossfade of a change that gives no fade and waits for nothing.
inline constexpr Seconds kMusicFade{1};
/// How many pushes are remembered. One more forgets the oldest.
inline constexpr int kMaxPushedMusic = 16;
/// How many pairs of a ducked bus and its cause there can be.
inline constexpr int kMaxDucks = 256;

/// A place in the music that is playing.
enum class MusicPoint : std::uint8_t {
  kAtOnce,
  kBeat,    ///< Music with no tempo has none, and changes at once.
  kBar,     ///< The same.
  kMarker,  ///< Or the end, if no marker is ahead.
  kEnd,     ///< For music that loops for ever, the end of the present pass.
};

/// When music changes: on an engine frame, or on the first such point from that frame on.
struct MusicTime {
  constexpr MusicTime(Frame at = kNow) : frame(at) {}
  constexpr MusicTime(MusicPoint on, Frame from = kNow) : point(on), frame(from) {}

  MusicPoint point = MusicPoint::kAtOnce;
  Frame frame = kNow;
};

// NOLINTBEGIN(readability-identifier-naming): they read as words in a call.
inline constexpr MusicTime next_beat{MusicPoint::kBeat};
inline constexpr MusicTime next_bar{MusicPoint::kBar};
inline constexpr MusicTime next_marker{MusicPoint::kMarker};
inline constexpr MusicTime music_end{MusicPoint::kEnd};
// NOLINTEND(readability-identifier-naming)

/// A sound, or a name: that of a playlist, or else a sound's id, or else the path of a file.
struct MusicSource {
  MusicSource() = default;
  MusicSource(Sound its_sound) : sound(its_sound) {}
  MusicSource(std::string_view its_name) : name(its_name) {}
  MusicSource(const char* its_name) : name(its_name) {}
  MusicSource(std::string its_name) : name(std::move(its_name)) {}

  bool empty() const { return !sound && name.empty(); }

  Sound sound;
  std::string name;
};

struct MusicOptions {
  MusicTime at;
  /// The crossfade, which starts at `at`. Without it, a change at once takes kMusicFade, one on a point of the music
  /// takes none, and music that replaces nothing starts as its sound would.
  std::optional<Seconds> fade;
  /// Without it, as SoundSettings::music_loops or Playlist::loop says.
  std::optional<bool> loop;
  /// A piece that is played once in between. The music joins its end.
  MusicSource bridge;
  /// Keeps the loudness even between unrelated tracks. Turn it off for two mixes of one recording.
  bool equal_power = true;
  /// Replaces the sound's tempo.
  std::shared_ptr<const TempoMap> tempo;
  /// The volume, start offset and so on. Its `at` and `fade` are not used.
  PlayOptions play;
};

/// Sounds that follow each other with no gap.
struct Playlist {
  /// Sounds or their ids. An id is looked up when its turn comes, and skipped if no sound has it then.
  std::vector<MusicSource> sounds;
  /// A new order for each round, with no piece twice in a row.
  bool shuffle = false;
  bool loop = true;
};

/// A voice of the music, as Engine::music lists it.
struct MusicVoice {
  enum class Role : std::uint8_t {
    kWaiting,  ///< For its frame, its point in the music or its load.
    kCurrent,
    kLeaving,  ///< It is fading out.
    kPushed,   ///< pop_music returns to it.
  };

  Voice voice;
  Sound sound;
  Role role = Role::kWaiting;
  /// It will be there until some further call ends it.
  bool endless = false;
};

/// A bus falls to `volume`, over `attack`, while any voice is audible on the bus `by` or under it.
struct Duck {
  Bus by;
  float volume = 0.25F;
  Seconds attack{0.05};
  Seconds release{0.5};
};

/// A mix state. Its volumes multiply the buses' own, and those of the other snapshots that are on. Its sends and effect
/// values stand in for the game's own while it is on, and of two snapshots the one started later counts.
struct Snapshot {
  struct Level {
    Bus bus;
    float volume = 1;
  };
  struct BusSend {
    Bus from;
    Bus to;
    float level = 1;
  };
  struct EffectValue {
    Bus bus;
    /// The effect's name on that bus.
    std::string effect;
    /// One of its parameters, or "bypass" with a value of 1 or 0.
    std::string parameter;
    float value = 0;
  };

  std::vector<Level> levels;
  /// In and out, unless the call gives another.
  Seconds fade{0.5};
  std::vector<BusSend> sends;
  std::vector<EffectValue> effects;
};

/// What a part of the game sounds like.
struct Scene {
  /// Without it, the music goes on. An empty one stops the music.
  std::optional<MusicSource> music;
  /// It is on until the next scene.
  std::string snapshot;
  /// Ids, and tags as "tag:NAME".
  std::vector<std::string> preload;
  MusicPoint on = MusicPoint::kAtOnce;
  /// For the music and the snapshots, in place of their own.
  std::optional<Seconds> fade;
};

}  // namespace sori

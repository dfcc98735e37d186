#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "base/ramp.hpp"
#include "music/song_list.hpp"
#include "sori/music.hpp"

namespace sori {

/// One request to the conductor, with the voices that were made for it. The engine fills it in and owns it, and may
/// free it once its stage is kDone.
struct MusicPiece {
  enum class Kind : std::uint8_t {
    kTrack,
    kPush,
    kPop,
    kStop,
    kStinger,
    kSequel,  // What follows a bridge, or a piece of a playlist.
  };
  enum class Stage : std::uint8_t { kSent, kWaiting, kCurrent, kLeaving, kPushed, kDone };

  struct Change {
    MusicPoint on = MusicPoint::kAtOnce;
    Frame fade = 0;
    /// Whether it fades in over `fade` even if it replaces nothing.
    bool fades_alone = false;
    bool equal_power = true;
  };
  struct Part {
    Voice voice;
    /// Where it was when it was pushed, in seconds of its clip.
    std::optional<double> left_at;
  };

  Kind kind = Kind::kTrack;
  Change change;
  std::uint32_t serial = 0;
  /// For a sequel, the serial of the piece before it.
  std::uint32_t follows = 0;
  /// Equal for pieces that count as the same music.
  std::uint64_t track = 0;
  /// The first one keeps the time. Silence has none.
  std::vector<Part> parts;
  /// The conductor tells the song clock of a change by setting this song's frame.
  std::shared_ptr<Song> song;
  bool has_tempo = false;

  std::atomic<Stage> stage{Stage::kSent};
  /// As the current piece, it has neither ended nor been told to stop.
  std::atomic<bool> goes_on{false};
  /// The engine has found that its order was cancelled.
  std::atomic<bool> cancelled{false};

  // The conductor's own.
  MusicPiece* next = nullptr;
  /// The place on the current music's path that it waits for.
  std::optional<double> goal;
  /// The goal is the very end of that music, or of a pass of it.
  bool at_end = false;
  std::optional<Frame> began;
  /// Its frame, once the music that gave it has left.
  std::optional<Frame> fixed;
  /// The fade that brought it in, which a sequel takes over.
  Ramp fade_in;
  bool fade_in_is_curved = false;
  /// The frame by which it falls silent, for a change that is about to come.
  std::optional<Frame> hushed_by;
  /// After a push, its voices have been taken back to where they will come in.
  bool cued = false;
  /// It is a sequel that stands in for a pushed piece which has ended.
  bool stands_in = false;

  /// One that comes back after a push is a track like any other.
  bool is_sequel() const { return kind == Kind::kSequel && !began && !stands_in; }
};

}  // namespace sori

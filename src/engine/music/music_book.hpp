#pragma once

#include <cstdint>
#include <list>
#include <memory>
#include <string_view>
#include <vector>

#include "base/name_map.hpp"
#include "base/random.hpp"
#include "mixer/music/piece.hpp"
#include "sori/result.hpp"

namespace sori {

struct EngineCore;

/// The callers' side of the music: makes the voices for each request, and keeps every playlist one piece ahead. The
/// conductor decides what becomes of them. Callers hold the engine's lock.
class MusicBook {
 public:
  explicit MusicBook(EngineCore& core);

  /// Replaces any of the same name. One that is playing goes on as it was.
  void set_playlist(std::string_view name, Playlist playlist);
  void forget_playlist(const std::string& name) { playlists_.erase(name); }
  bool has_playlist(std::string_view name) const { return playlists_.contains(name); }

  /// A source here is a sound, or the name of a playlist. A stop or a pop has none.
  Result<> request(MusicPiece::Kind kind, const MusicSource& source, const MusicOptions& options);

  /// Frees what the conductor has done with, and queues what the playlists need next.
  void tend();
  /// Whether the sound depends on tend() being called.
  bool has_playlist_running() const;

  std::vector<MusicVoice> voices() const;

 private:
  friend class Inspector;

  struct NamedPlaylist {
    Playlist playlist;
    std::uint64_t track;
  };
  /// One playing of a playlist.
  struct Run {
    Playlist playlist;
    PlayOptions play;
    std::size_t next = 0;
    /// Pieces in a row that were queued and never played.
    std::size_t misses = 0;
  };
  struct Entry {
    MusicPiece piece;
    Sound sound;
    /// Until the playlist has nothing more to follow this piece with.
    std::shared_ptr<Run> run;
    const Entry* sequel = nullptr;
    /// Of its order, if that waits for a frame.
    Ticket ticket;
  };

  bool is_surely_playing(std::uint64_t track) const;
  bool change_waits() const;
  Sound find(const MusicSource& member) const;
  Sound advance(Run& run);
  Entry* add(MusicPiece::Kind kind, std::uint64_t track, Sound sound, PlayOptions play,
             std::shared_ptr<const TempoMap> tempo);
  void send(Entry& entry, Frame at);
  void send_sequel(Entry& entry, Entry& before);
  void queue_next(Entry& entry);

  EngineCore& core_;
  NameMap<NamedPlaylist> playlists_;
  std::uint32_t playlist_tracks_ = 0;
  std::list<Entry> entries_;
  std::uint32_t serials_ = 0;
  Random random_;
};

}  // namespace sori

#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <vector>

#include "base/block.hpp"
#include "sori/handles.hpp"
#include "sori/tempo_map.hpp"

namespace sori {

/// A voice that the song clock follows from an engine frame on.
struct Song {
  /// kNever while an offered song has no frame.
  std::atomic<Frame> from = 0;
  /// The audio thread may still move it.
  std::atomic<bool> offered = false;
  Voice voice;
  TempoMap tempo;
  /// The last song time that was read, which stands once the voice's handle has gone stale.
  mutable std::atomic<Seconds> last_time{Seconds(0)};
};

/// The songs of the recent past and those to come. Any thread reads it without a lock.
class SongList {
  using Songs = std::vector<std::shared_ptr<const Song>>;

 public:
  /// The list as it was when this was made. Keep it briefly: nothing is freed while there is one.
  class View {
   public:
    explicit View(const SongList& list) : list_(list) {
      ++list.readers_;
      songs_ = list.current_;
    }
    ~View() { --list_.readers_; }
    View(const View&) = delete;
    View& operator=(const View&) = delete;

    const Song& at(double frame) const {
      const Song* latest = songs_->front().get();
      Frame latest_from = kNow;
      for (const std::shared_ptr<const Song>& song : *songs_) {
        const Frame from = song->from;
        if (from < latest_from || from == kNever || static_cast<double>(from) > frame) continue;
        latest = song.get();
        latest_from = from;
      }
      return *latest;
    }
    /// The frame of the first switch after this frame, or kNever.
    Frame switch_after(Frame frame) const;

   private:
    const SongList& list_;
    const Songs* songs_;
  };

  SongList();

  /// Replaces the songs from frame `from` on, and forgets those that were over before frame `keep_from`.
  void add(Frame from, Voice voice, TempoMap tempo, Frame keep_from);
  /// Adds a song that starts when its `from` says so, which any thread may change for as long as it is `offered`.
  std::shared_ptr<Song> offer(Voice voice, TempoMap tempo, Frame keep_from);

 private:
  void append(std::shared_ptr<const Song> added, Frame keep_from);

  mutable std::atomic<int> readers_{0};
  std::atomic<const Songs*> current_;
  std::mutex mutex_;
  /// The current list is the last. The others may still have readers.
  std::vector<std::unique_ptr<const Songs>> versions_;
};

}  // namespace sori

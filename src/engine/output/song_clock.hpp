#pragma once

#include <mutex>
#include <optional>

#include "music/beat_watch.hpp"
#include "music/song_list.hpp"
#include "sori/song_clock.hpp"

namespace sori {

struct EngineCore;
class EngineOutput;

/// Joins the three maps: host time to engine frame, engine frame to song time, and song time to beat.
class EngineSongClock final : public SongClock {
 public:
  EngineSongClock(const EngineCore& core, const EngineOutput& output);

  void follow(Voice voice, TempoMap tempo, Frame at) override;
  Voice voice() const override;
  TempoMap tempo() const override;
  Seconds time() const override;
  double beat() const override;
  double bar() const override;
  Seconds time_at(HostTime moment) const override;
  double beat_at(HostTime moment) const override;
  Frame frame_of(Seconds song_time) const override;
  Frame frame_of_beat(double beat) const override;
  Frame next_beat(double every) const override;
  Frame next_bar() const override;

  /// See SongList::offer.
  std::shared_ptr<Song> offer(Voice voice, TempoMap tempo);
  /// The next kBeat or kBar.
  std::optional<Notification> poll();
  /// The tempo of what is mixed on this frame, the song's pitch included. Nothing if its voice has gone. Lock-free.
  /// `ended` remembers such a voice: its history is not read again, since a caller may be writing another's there.
  std::optional<double> bpm_on(Frame frame, Voice& ended) const;

 private:
  template <class Convert>
  auto read_now(Convert convert) const;
  Seconds time_on(const Song& song, double frame) const;
  std::optional<Segment> course_of(Voice voice) const;
  Frame frame_in(const Song& song, Seconds time, double heard) const;
  Frame next_line(const std::function<Grid(const TempoMap&)>& grid_of) const;
  Frame oldest_kept(Frame heard) const;

  const EngineCore& core_;
  const EngineOutput& output_;
  const VoiceHistory& history_;
  SongList songs_;
  std::mutex watch_mutex_;
  BeatWatch watch_;
};

}  // namespace sori

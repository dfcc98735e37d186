#pragma once

#include <optional>

#include "music/playhead.hpp"
#include "music/song_list.hpp"
#include "sori/notification.hpp"

namespace sori {

/// Every `every` beats, counted from beat 0, and every bar line. `tempo` must outlive them.
Grid beat_grid(const TempoMap& tempo, double every);
Grid bar_grid(const TempoMap& tempo);

/// Finds the beats that have been heard, each once and in order. It walks the voice's history when it is asked, so
/// beats cost the audio thread nothing and need no queue.
class BeatWatch {
 public:
  explicit BeatWatch(const VoiceHistory& history) : history_(history) {}

  /// Leaves out whatever was before this frame.
  void skip_to(Frame frame);
  /// The next kBeat or kBar that was before the `heard` frame, without its host time.
  std::optional<Notification> next(const SongList::View& songs, Frame heard, Frame anticipation);

 private:
  void find_place(const Song& song, const Whereabouts& found);
  std::optional<Notification> beat_before(Frame limit, const Song& song, const Segment& segment);

  const VoiceHistory& history_;
  /// Every segment that ends by this frame is done with.
  Frame frame_ = 0;
  Voice voice_;
  Frame song_from_ = 0;
  std::uint32_t rate_ = 0;
  /// Where the voice should be at `frame_`. If it is not, it has jumped.
  double expected_ = 0;
  /// Every beat before this place is done with.
  double place_ = 0;
  std::optional<Notification> bar_;
};

}  // namespace sori

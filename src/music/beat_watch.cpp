#include "music/beat_watch.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace sori {
namespace {

/// So that rounding cannot make a time that is on a line seem to be past it.
constexpr double kGridSlack = 1e-9;

}  // namespace

Grid beat_grid(const TempoMap& tempo, double every) {
  return [&tempo, every](Seconds time) {
    return tempo.time_of_beat(std::ceil(tempo.beat_at(time) / every - kGridSlack) * every);
  };
}

Grid bar_grid(const TempoMap& tempo) {
  return [&tempo](Seconds time) {
    return tempo.time_of_beat(tempo.beat_of_bar(std::ceil(tempo.bar_of_beat(tempo.beat_at(time)) - kGridSlack)));
  };
}

void BeatWatch::skip_to(Frame frame) {
  if (frame <= frame_) return;
  frame_ = frame;
  voice_ = {};
}

std::optional<Notification> BeatWatch::next(const SongList::View& songs, Frame heard, Frame anticipation) {
  if (bar_) return std::exchange(bar_, std::nullopt);
  while (frame_ < heard) {
    const Song& song = songs.at(static_cast<double>(frame_));
    const Frame song_end = songs.switch_after(frame_);
    std::optional<Whereabouts> found = history_.find(song.voice, static_cast<double>(frame_));
    const Frame end = std::min({heard, song_end, found ? found->until : kNever});
    if (found) {
      const Segment& segment = found->segment;
      find_place(song, *found);
      if (segment.moving || is_lead_in(segment)) {
        const Frame reached = segment.moving ? end : std::min(end, segment.frame);
        const Frame limit = std::min(song_end, reached + (end == heard ? anticipation : 0));
        if (auto beat = beat_before(limit, song, segment)) return beat;
      }
      found->place = segment.place_at(static_cast<double>(end));
      expected_ = song_place(*found, static_cast<double>(end));
    }
    frame_ = end;
  }
  return std::nullopt;
}

void BeatWatch::find_place(const Song& song, const Whereabouts& found) {
  const double place = song_place(found, static_cast<double>(frame_));
  const double tolerance = kSeamTolerance.count() * found.segment.rate;
  // The pieces of a quick glide need not meet exactly, so a gap alone is no jump. A segment that starts after the
  // frame is the oldest that the history still has.
  const Segment& segment = found.segment;
  const bool may_jump = segment.jumped || segment.rate != rate_ || segment.frame > frame_;
  if (song.voice != voice_ || (may_jump && std::abs(place - expected_) > tolerance)) {
    place_ = place - tolerance;
  } else if (song.from != song_from_) {
    place_ = std::max(place_, place - tolerance);
  }
  voice_ = song.voice;
  song_from_ = song.from;
  rate_ = segment.rate;
  expected_ = place;
}

std::optional<Notification> BeatWatch::beat_before(Frame limit, const Song& song, const Segment& segment) {
  const std::optional<Crossing> crossing = next_crossing(segment, place_, beat_grid(song.tempo, 1));
  if (!crossing) return std::nullopt;
  const Frame frame = frame_of_place(segment, crossing->place);
  if (frame >= limit) return std::nullopt;
  place_ = crossing->place + 0.5;

  const double beat = std::round(song.tempo.beat_at(crossing->time));
  const double bar = song.tempo.bar_of_beat(beat);
  Notification notification{.kind = Notification::Kind::kBeat,
                            .voice = song.voice,
                            .frame = segment.moving ? std::max(frame, segment.frame) : frame,
                            .position = crossing->time,
                            .beat = static_cast<std::int64_t>(beat),
                            .bar = static_cast<std::int64_t>(std::floor(bar))};
  if (bar == std::floor(bar)) {
    bar_ = notification;
    bar_->kind = Notification::Kind::kBar;
  }
  return notification;
}

}  // namespace sori

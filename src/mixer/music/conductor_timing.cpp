// When a change of music comes.

#include <algorithm>
#include <cmath>

#include "mixer/music/conductor.hpp"
#include "music/beat_watch.hpp"

namespace sori {
namespace {

// The first end at or after a place: the clip's, or that of a pass if the clip's never comes.
Frame end_after(const Playback& voice, Frame place) {
  const LoopPath& path = voice.head.path;
  return path.exit == kNever ? place + path.at(place).length : path.finish(voice.frames());
}

}  // namespace

// The old music plays on until the new one has audio to give.
bool Conductor::is_ready(MusicPiece& piece) {
  const Playback* const lead = lead_of(&piece);
  if (lead != nullptr && piece.began && !piece.cued && !lead->running) {
    cue(piece, can_return_early(piece) ? voices_.slots_.declick() : 0);
  }
  bool ready = true;
  for_each_voice(piece, [&](Playback& voice, MusicPiece::Part&) {
    // Its pitch decides how it joins on.
    if (!piece.began) voices_.take_curves(voice);
    const bool fed = voice.feed == nullptr || voice.feed->failed() || voices_.slots_.supply(voice);
    ready = ready && voice.clip != nullptr && fed;
  });
  return ready;
}

Frame Conductor::frame_for(MusicPiece& piece) {
  const Frame now = voices_.now_;
  if (piece.fixed) return std::max(now, *piece.fixed);
  const Playback* const lead = lead_of(current_);
  const MusicPoint on = piece.change.on;
  const bool is_sequel = piece.is_sequel();
  if (lead != nullptr && is_sequel && (lead->stopping || lead->paused)) return kNever;
  const bool on_grid = on == MusicPoint::kBeat || on == MusicPoint::kBar;
  if (lead == nullptr || lead->stopping || lead->controls.paused || (on_grid && !current_->has_tempo)) {
    piece.goal.reset();
    return now;
  }
  if (lead->paused) return on == MusicPoint::kAtOnce || piece.kind == MusicPiece::Kind::kStinger ? now : kNever;

  // The goal is kept, since a glide could carry the music past it between two looks.
  if (!piece.goal) find_goal(piece, *lead);
  if (on == MusicPoint::kAtOnce) return now;
  const double frames = (*piece.goal - lead->head.exact_place()) / speed_of(lead->step);
  // A voice ends on the first frame past its clip, while a beat falls on the nearest.
  const bool ends = is_join(piece) || is_finish(*lead, *piece.goal);
  const double whole = ends ? std::ceil(frames) : std::round(frames);
  return std::max(now, lead->at + static_cast<Frame>(std::clamp(whole, 0.0, static_cast<double>(kNever) / 2)));
}

void Conductor::find_goal(MusicPiece& piece, const Playback& lead) const {
  const double speed = speed_of(lead.step);
  const double here = lead.head.exact_place() + speed * static_cast<double>(voices_.now_ - lead.at);
  // A point on this very frame counts, unless the music has only just come in and would never be heard.
  const bool just_in = current_->began == voices_.now_ && piece.kind != MusicPiece::Kind::kStinger;
  const double from = just_in ? std::max(here, 0.0) + speed : here - speed / 2;
  const auto end = static_cast<double>(end_after(lead, static_cast<Frame>(std::floor(just_in ? here : here - speed))));

  double goal = end;
  const MusicPoint on = piece.change.on;
  if (on == MusicPoint::kAtOnce) {
    goal = here;
  } else if (on == MusicPoint::kMarker) {
    const Frame marker = marker_ahead(lead.clip->info, lead.head.path, static_cast<Frame>(std::ceil(from))).place;
    if (marker != kNever) goal = static_cast<double>(marker);
  } else if (on != MusicPoint::kEnd) {
    const TempoMap& tempo = current_->song->tempo;
    const Grid grid = on == MusicPoint::kBar ? bar_grid(tempo) : beat_grid(tempo, 1);
    if (const auto line = next_crossing(voices_.segment_of(lead), from, grid)) goal = line->place;
  }
  goal = std::min(goal, static_cast<double>(lead.head.path.finish(lead.frames())));
  piece.at_end = std::abs(goal - end) < 1;
  piece.goal = piece.at_end ? end : goal;
}

// A crossfade that happens to start where one piece joins the next needs the next one, to fade out.
bool Conductor::crossfades_from_sequel(Frame due) {
  if (current_ == nullptr || request_->change.fade == 0 || request_->change.on == MusicPoint::kEnd) return false;
  MusicPiece* const sequel = sequel_of(*current_);
  return sequel != nullptr && plan(*sequel) == due;
}

// Whether it goes on from the very end of the current music, with no ramp.
bool Conductor::is_join(const MusicPiece& piece) const {
  const Playback* const lead = lead_of(&piece);
  return lead != nullptr && !piece.began && lead->head.place == 0 && piece.goal && piece.at_end &&
         piece.change.fade == 0 && piece.kind != MusicPiece::Kind::kStinger;
}

// A resampler spreads each frame over its neighbours. Two resampled pieces therefore sum to what one long clip would
// give only if the first rings out past its end while the second leads in, between the same two frames.
bool Conductor::needs_overlap(const MusicPiece& piece) const {
  const Playback* const old = lead_of(current_);
  if (old == nullptr || !is_join(piece)) return false;
  if (is_pushed(current_) && !piece.is_sequel()) return false;
  const LoopPath& path = old->head.path;
  return old->step != kOneFrame && old->step == voices_.slots_.step_at(*lead_of(&piece), voices_.now_) &&
         (path.exit != kNever || path.end == old->frames());
}

// Pushed music comes back in mid-flow, so it needs a ramp. If that ends on the point, the beat is whole and has no gap.
bool Conductor::can_return_early(const MusicPiece& piece) const {
  if (!piece.began || piece.change.fade != 0 || piece.change.on == MusicPoint::kAtOnce) return false;
  return std::ranges::all_of(piece.parts, [&](const MusicPiece::Part& part) {
    const Playback* const voice = voices_.find(part.voice);
    const auto ramp = static_cast<double>(voices_.slots_.declick());
    return voice == nullptr || part.left_at.value_or(0) * voice->rate() >= ramp * speed_of(voice->step);
  });
}

// How many frames before its point a change begins.
Frame Conductor::head_start(const MusicPiece& piece) const {
  return needs_overlap(piece) ? kJoinOverlap : can_return_early(piece) ? voices_.slots_.declick() : 0;
}

// The whole frames that a voice which is up to date can still play without ending.
Frame Conductor::frames_left(const Playback& voice) const {
  if (voice.clip == nullptr) return kNever;
  const double rest = static_cast<double>(voice.head.path.finish(voice.frames())) - voice.head.exact_place();
  return static_cast<Frame>(std::clamp(rest / speed_of(voice.step) - 1, 0.0, static_cast<double>(kNever)));
}

// 0 unless it is fading to a stop or a pause.
Frame Conductor::fade_out_left(const Playback& voice) const {
  const Frame end = std::min(voice.stopping ? voice.envelope.end : kNever, voice.paused ? voice.gate.end : kNever);
  return voice.running && end != kNever ? std::max<Frame>(end - voices_.now_, 0) : 0;
}

}  // namespace sori

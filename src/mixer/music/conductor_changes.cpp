// When a change of music comes, and what it does to the voices.

#include <algorithm>
#include <cmath>
#include <utility>

#include "mixer/music/conductor.hpp"
#include "music/beat_watch.hpp"

namespace sori {
namespace {

double pace_of(const Playback& voice) { return static_cast<double>(voice.step) * 0x1p-32; }

// The first end at or after a place: the clip's, or that of a pass if the clip's never comes.
Frame end_after(const Playback& voice, Frame place) {
  const LoopPath& path = voice.head.path;
  return path.exit == kNever ? place + path.at(place).length : path.finish(voice.frames());
}

}  // namespace

// The old music plays on until the new one has audio to give.
bool Conductor::is_ready(MusicPiece& piece) {
  bool ready = true;
  for_each_voice(piece, [&](Playback& voice, MusicPiece::Part& part) {
    if (part.left_at && !voice.running) tell(voice, Verb::kSeek, 0, *std::exchange(part.left_at, {}));
    const bool fed = voice.feed == nullptr || voice.feed->failed() || voices_.slots_.supply(voice);
    ready = ready && voice.clip != nullptr && fed;
  });
  return ready;
}

Frame Conductor::frame_for(MusicPiece& piece) {
  const Frame now = voices_.now_;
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
  const double frames = (*piece.goal - lead->head.exact_place()) / pace_of(*lead);
  // A voice ends on the first frame past its clip, while a beat falls on the nearest.
  const double whole = piece.at_end ? std::ceil(frames) : std::round(frames);
  return std::max(now, lead->at + static_cast<Frame>(std::clamp(whole, 0.0, static_cast<double>(kNever) / 2)));
}

void Conductor::find_goal(MusicPiece& piece, const Playback& lead) const {
  const double speed = pace_of(lead);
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

// A resampler spreads each frame over its neighbours. Two resampled pieces therefore sum to what one long clip would
// give only if the first rings out past its end while the second leads in, between the same two frames.
bool Conductor::needs_overlap(const MusicPiece& piece) const {
  const Playback* const old = lead_of(current_);
  const Playback* const lead = lead_of(&piece);
  if (old == nullptr || lead == nullptr || !piece.goal || !piece.at_end || piece.change.fade != 0) return false;
  if (piece.kind == MusicPiece::Kind::kStinger || piece.began || lead->head.place != 0) return false;
  if (is_pushed(current_) && !piece.is_sequel()) return false;
  const LoopPath& path = old->head.path;
  return old->step != kOneFrame && old->step == voices_.slots_.step_at(*lead, voices_.now_) &&
         (path.exit != kNever || path.end == old->frames());
}

void Conductor::overlap(MusicPiece& piece) {
  Playback& old = *lead_of(current_);
  const double lead_in = (*piece.goal - old.head.exact_place()) / pace_of(old);
  const std::uint64_t step = old.step;
  const double left = *piece.goal - old.head.exact_place();
  for_each_voice(piece, [&](Playback& voice, MusicPiece::Part&) {
    const std::uint64_t own = voices_.slots_.step_at(voice, voices_.now_);
    const double place = own == step ? -left : -lead_in * static_cast<double>(own) * 0x1p-32;
    voice.head.place += static_cast<Frame>(std::floor(place));
    voice.head.fraction = static_cast<std::uint32_t>((place - std::floor(place)) * 0x1p32);
  });
  for_each_voice(*current_, [&](Playback& voice, MusicPiece::Part&) {
    voice.rings_out = true;
    tell(voice, Verb::kFinishLoop);
    // A stem that is longer than the first has no end here.
    const auto rest = static_cast<double>(voice.head.path.finish(voice.frames())) - voice.head.exact_place();
    if (rest / pace_of(voice) > lead_in + 1) tell(voice, Verb::kStop);
  });
  current_->stage = Stage::kLeaving;
}

void Conductor::change_to(MusicPiece& piece, Frame due) {
  const bool is_sequel = piece.is_sequel();
  const bool replaces = lead_of(current_) != nullptr;
  if (current_ != nullptr) {
    for_each_voice(*current_, [&](Playback& voice, MusicPiece::Part&) { voices_.slots_.advance(voice, voices_.now_); });
    if (is_sequel) std::ranges::replace(pushed_, current_, &piece);
  }
  // What is still fading out from earlier changes must not outlast this one.
  for (MusicPiece* other = first_; other != nullptr && !is_sequel; other = other->next) {
    if (other->stage != Stage::kLeaving || other->kind == MusicPiece::Kind::kStinger) continue;
    for_each_voice(*other, [&](Playback& voice, MusicPiece::Part&) { tell(voice, Verb::kStop, piece.change.fade); });
  }

  const Playback* const lead = lead_of(&piece);
  const bool from_the_top = lead != nullptr && !piece.began && lead->head.place == 0;
  if (needs_overlap(piece) && due > voices_.now_) {
    overlap(piece);
  } else if (current_ != nullptr) {
    MusicPiece::Change change = piece.change;
    change.equal_power = change.equal_power && lead != nullptr;
    leave(*current_, change, piece.goal && piece.at_end && change.fade == 0 && from_the_top);
  }
  enter(piece, replaces);
  if (request_ == &piece) request_ = nullptr;
  current_ = piece.parts.empty() ? nullptr : &piece;
  piece.stage = piece.parts.empty() ? Stage::kLeaving : Stage::kCurrent;
  forget_goals();
}

// `cut` is for a join, which has no ramp.
void Conductor::leave(MusicPiece& piece, const MusicPiece::Change& change, bool cut) {
  const bool stays = is_pushed(&piece);
  for_each_voice(piece, [&](Playback& voice, MusicPiece::Part& part) {
    if (stays) part.left_at = voices_.segment_of(voice).position_of(voice.head.exact_place());
    if (change.fade > 0) set_curved(voice, change.equal_power);
    if (cut) voices_.slots_.release(voice);
    tell(voice, stays ? Verb::kPause : Verb::kStop, change.fade);
  });
  piece.stage = stays ? Stage::kPushed : Stage::kLeaving;
}

void Conductor::enter(MusicPiece& piece, bool replaces) {
  const MusicPiece::Change& change = piece.change;
  for_each_voice(piece, [&](Playback& voice, MusicPiece::Part& part) {
    if (change.fade > 0) set_curved(voice, replaces && change.equal_power);
    if (piece.began) {
      if (part.left_at) tell(voice, Verb::kSeek, 0, *std::exchange(part.left_at, {}));
      return tell(voice, Verb::kResume, change.fade);
    }
    if (replaces || change.fades_alone) voice.envelope.end = -change.fade;
  });
  // That starts its other layers too.
  if (Playback* const lead = lead_of(&piece); lead != nullptr && !piece.began) tell(*lead, Verb::kPlay);
  piece.began = voices_.now_;
}

void Conductor::tell(Playback& voice, Verb verb, Frame fade, double value) {
  const auto frames = static_cast<std::int32_t>(fade > 0 ? std::max(fade, voices_.slots_.declick()) : 0);
  voices_.obey_voice(voice, {.verb = verb, .value = value, .fade = frames});
}

// The two shapes agree only at their ends, so a fade that is under way keeps its own.
void Conductor::set_curved(Playback& voice, bool curved) {
  if (voice.curved == curved || std::max(voice.envelope.end, voice.gate.end) > voices_.now_) return;
  voices_.slots_.advance(voice, voices_.now_);
  voice.curved = curved;
}

}  // namespace sori

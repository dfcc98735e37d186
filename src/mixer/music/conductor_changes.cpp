// What a change of music does to the voices.

#include <algorithm>
#include <cmath>
#include <utility>

#include "mixer/music/conductor.hpp"

namespace sori {

// With no crossfade, the current music ramps out before the request's frame, since a ramp after it would let the attack
// of the next beat through. Until that frame the request can still be taken back, and then so is this.
void Conductor::hush(Frame due) {
  const Playback* const lead = lead_of(current_);
  if (lead == nullptr) return;
  const Frame now = voices_.now_;
  const Frame ramp = voices_.slots_.declick();
  const bool cuts = due != kNever && request_->goal && request_->change.fade == 0 && !is_join(*request_) &&
                    (!is_finish(*lead, *request_->goal) || sequel_of(*current_) != nullptr);
  if (cuts && due - ramp > now) next_frame_ = std::min(next_frame_, due - ramp);
  const std::optional<Frame> by = cuts && due - ramp <= now ? std::optional(due) : std::nullopt;
  if (std::exchange(current_->hushed_by, by) == by) return;
  if (by) hurry_fades(ramp);
  const Frame frames = by ? ramp : std::max(ramp, current_->fade_in.end - now);
  for_each_voice(*current_, [&](Playback& voice, MusicPiece::Part&) { move_envelope(voice, by ? 0 : 1, frames); });
}

void Conductor::overlap(MusicPiece& piece) {
  Playback& old = *lead_of(current_);
  const double lead_in = (*piece.goal - old.head.exact_place()) / speed_of(old.step);
  const std::uint64_t step = old.step;
  const double left = *piece.goal - old.head.exact_place();
  for_each_voice(piece, [&](Playback& voice, MusicPiece::Part&) {
    const std::uint64_t own = voices_.slots_.step_at(voice, voices_.now_);
    const double place = own == step ? -left : -lead_in * speed_of(own);
    voice.head.place += static_cast<Frame>(std::floor(place));
    voice.head.fraction = static_cast<std::uint32_t>((place - std::floor(place)) * 0x1p32);
  });
  for_each_voice(*current_, [&](Playback& voice, MusicPiece::Part&) {
    voice.rings_out = true;
    tell(voice, Verb::kFinishLoop);
    // A stem that is longer than the first has no end here.
    const auto rest = static_cast<double>(voice.head.path.finish(voice.frames())) - voice.head.exact_place();
    if (rest / speed_of(voice.step) > lead_in + 1) tell(voice, Verb::kStop);
  });
  current_->stage = Stage::kLeaving;
}

void Conductor::change_to(MusicPiece& piece, Frame due) {
  const bool is_sequel = piece.is_sequel();
  const Frame early = due - voices_.now_;
  // What else is due by then keeps the beat that it was waiting for.
  for (MusicPiece* other = first_; other != nullptr; other = other->next) {
    const bool waits = other->kind == MusicPiece::Kind::kStinger || other == request_;
    if (!waits || other == &piece || other->stage != Stage::kWaiting) continue;
    if (const Frame frame = plan(*other); frame <= due) other->fixed = frame;
  }
  if (current_ != nullptr) {
    for_each_voice(*current_, [&](Playback& voice, MusicPiece::Part&) { voices_.slots_.advance(voice, voices_.now_); });
    // The song clock is not to follow what never had a frame to itself.
    if (current_->song && current_->song->from >= due) current_->song->from = kNever;
    if (is_sequel) {
      std::ranges::replace(pushed_, current_, &piece);
      piece.fade_in = current_->fade_in;
      piece.fade_in_is_curved = current_->fade_in_is_curved;
    }
  }
  MusicPiece::Change change = piece.change;
  if (piece.began && early > 0) change = {.fade = early, .equal_power = false};
  // The sequel of what leaves will not come, so the crossfade has to be over without it.
  if (const Playback* const old = lead_of(current_); old != nullptr && !is_sequel && sequel_of(*current_) != nullptr)
    change.fade = std::min(change.fade, std::max(frames_left(*old), voices_.slots_.declick()));
  const Frame others_fade = is_sequel ? 0 : hurry_fades(change.fade);
  const Frame fade_out = lead_of(current_) != nullptr ? kNever : others_fade;

  if (needs_overlap(piece) && early > 0) {
    overlap(piece);
  } else if (current_ != nullptr) {
    leave(*current_, {.fade = change.fade, .equal_power = change.equal_power && lead_of(&piece) != nullptr},
          is_join(piece));
  }
  if (piece.began) cue(piece, early);
  enter(piece, change, fade_out);
  if (request_ == &piece) request_ = nullptr;
  current_ = piece.parts.empty() ? nullptr : &piece;
  piece.stage = piece.parts.empty() ? Stage::kLeaving : Stage::kCurrent;
  forget_goals();
}

// What is still fading out from earlier changes must not outlast this one. Returns how long it will yet be heard.
Frame Conductor::hurry_fades(Frame fade) {
  Frame longest = 0;
  for (MusicPiece* piece = first_; piece != nullptr; piece = piece->next) {
    const bool pushed = piece->stage == Stage::kPushed;
    if ((!pushed && piece->stage != Stage::kLeaving) || piece->kind == MusicPiece::Kind::kStinger) continue;
    for_each_voice(*piece, [&](Playback& voice, MusicPiece::Part&) {
      if (!pushed || fade_out_left(voice) > 0) tell(voice, pushed ? Verb::kPause : Verb::kStop, fade);
      longest = std::max(longest, fade_out_left(voice));
    });
  }
  return std::min(longest, fade);
}

// `cut` is for a join, which has no ramp.
void Conductor::leave(MusicPiece& piece, MusicPiece::Change change, bool cut) {
  const bool stays = is_pushed(&piece);
  // A piece that has ended cannot be come back to.
  if (const Playback* const lead = lead_of(&piece); lead != nullptr && stays) {
    change.fade = std::min(change.fade, frames_left(*lead));
  }
  for_each_voice(piece, [&](Playback& voice, MusicPiece::Part& part) {
    if (stays) part.left_at = voices_.segment_of(voice).position_of(voice.head.exact_place());
    if (change.fade > 0) set_curved(voice, change.equal_power);
    if (cut) voices_.slots_.release(voice);
    tell(voice, stays ? Verb::kPause : Verb::kStop, change.fade);
    if (stays && piece.hushed_by) move_envelope(voice, 1, change.fade);
  });
  piece.hushed_by.reset();
  piece.cued = false;
  piece.stage = stays ? Stage::kPushed : Stage::kLeaving;
}

// Takes a pushed piece back to `early` frames before where it was left.
void Conductor::cue(MusicPiece& piece, Frame early) {
  for_each_voice(piece, [&](Playback& voice, MusicPiece::Part& part) {
    const double seconds = static_cast<double>(early) * speed_of(voice.step) / voice.rate();
    if (part.left_at) tell(voice, Verb::kSeek, 0, *part.left_at - seconds);
  });
  piece.cued = true;
}

// `fade_out` is for how long other music is still fading out, or kNever if the piece replaces the current one.
void Conductor::enter(MusicPiece& piece, const MusicPiece::Change& change, Frame fade_out) {
  const Frame now = voices_.now_;
  const bool inherits = piece.is_sequel() && piece.fade_in.end > now;
  const bool as_asked = fade_out == kNever || change.fades_alone || piece.began;
  const Frame fade = as_asked ? change.fade : fade_out;
  if (!inherits) {
    piece.fade_in = Ramp(0);
    piece.fade_in.go(now, 1, fade);
    piece.fade_in_is_curved = fade > 0 && fade_out > 0 && change.equal_power;
  }
  for_each_voice(piece, [&](Playback& voice, MusicPiece::Part&) {
    if (inherits || fade > 0) set_curved(voice, piece.fade_in_is_curved);
    if (piece.began) return tell(voice, Verb::kResume, fade);
    if (inherits) {
      voice.envelope = piece.fade_in;
    } else {
      voice.envelope.end = as_asked ? -fade : std::min(voice.envelope.end, -fade);
    }
  });
  // That starts its other layers too.
  if (Playback* const lead = lead_of(&piece); lead != nullptr && !piece.began) tell(*lead, Verb::kPlay);
  piece.began = now;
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

void Conductor::move_envelope(Playback& voice, float level, Frame frames) {
  if (voice.stopping) return;
  voices_.slots_.advance(voice, voices_.now_);
  voice.envelope.go(voices_.now_, level, frames);
  voices_.refresh(voice);
}

}  // namespace sori

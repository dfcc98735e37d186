// Which piece of music has which role.

#include "mixer/music/conductor.hpp"

#include <algorithm>
#include <utility>

namespace sori {

Conductor::Conductor(Voices& voices) : voices_(voices) { pushed_.reserve(kMaxPushedMusic); }

void Conductor::receive(MusicPiece& piece) {
  piece.next = std::exchange(first_, &piece);
  if (piece.is_sequel()) piece.stage = Stage::kWaiting;
}

MusicPiece* Conductor::find(std::uint32_t serial) const {
  MusicPiece* piece = first_;
  while (piece != nullptr && piece->serial != serial) piece = piece->next;
  return piece;
}

Playback* Conductor::lead_of(const MusicPiece* piece) const {
  return piece == nullptr || piece->parts.empty() ? nullptr : voices_.find(piece->parts.front().voice);
}

bool Conductor::is_pushed(const MusicPiece* piece) const { return std::ranges::count(pushed_, piece) > 0; }

MusicPiece* Conductor::sequel_of(const MusicPiece& piece) const {
  for (MusicPiece* other = first_; other != nullptr; other = other->next) {
    if (other->follows == piece.serial && other->is_sequel() && other->stage == Stage::kWaiting) return other;
  }
  return nullptr;
}

bool Conductor::obey(const Order& order) {
  switch (order.verb) {
    case Verb::kPlay:
      return order.other == kConducted;
    case Verb::kConduct:
      // A change that is due on this frame was asked for first, and so comes first.
      conduct();
      if (MusicPiece* const piece = find(order.other)) request(*piece);
      conduct();
      return true;
    case Verb::kSeek:
    case Verb::kFinishLoop:
      forget_goals();
      return false;
    case Verb::kStop:
      if (!order.target.is_voice) drop_waiting_under(order.target);
      return false;
    default:
      return false;
  }
}

void Conductor::request(MusicPiece& piece) {
  piece.stage = Stage::kWaiting;
  if (piece.kind == MusicPiece::Kind::kStinger) return;
  if (piece.kind == MusicPiece::Kind::kPop && pushed_.empty()) return dismiss(piece);
  if (piece.kind == MusicPiece::Kind::kPush) push(request_ != nullptr ? request_ : current_);
  if (piece.kind == MusicPiece::Kind::kStop) pushed_.clear();
  MusicPiece* const wanted = piece.kind == MusicPiece::Kind::kPop ? pop(piece) : &piece;

  if (MusicPiece* const former = std::exchange(request_, nullptr); former != nullptr && former != wanted)
    set_aside(*former);
  if (wanted == current_) return;
  const Playback* const playing = lead_of(current_);
  if (wanted == &piece && playing != nullptr && !playing->stopping && current_->track == piece.track) {
    return dismiss(piece);
  }
  wanted->stage = Stage::kWaiting;
  wanted->goal.reset();
  wanted->fixed.reset();
  request_ = wanted;
}

void Conductor::push(MusicPiece* piece) {
  if (pushed_.size() == kMaxPushedMusic) pushed_.erase(pushed_.begin());
  pushed_.push_back(lead_of(piece) != nullptr ? piece : nullptr);
}

// The piece to go back to. If there was none, the order itself stands for the silence.
MusicPiece* Conductor::pop(MusicPiece& order) {
  MusicPiece* const back = pushed_.back();
  pushed_.pop_back();
  if (lead_of(back) == nullptr) return &order;
  back->change = order.change;
  dismiss(order);
  return back;
}

// For a request that a later one has beaten.
void Conductor::set_aside(MusicPiece& piece) {
  if (piece.song) piece.song->from = kNever;
  if (is_pushed(&piece)) {
    piece.stage = Stage::kPushed;
  } else {
    dismiss(piece);
  }
}

void Conductor::dismiss(MusicPiece& piece) {
  if (piece.song && piece.stage == Stage::kWaiting) piece.song->from = kNever;
  for_each_voice(piece, [&](Playback& voice, MusicPiece::Part&) { tell(voice, Verb::kStop, fade_out_left(voice)); });
  if (request_ == &piece) request_ = nullptr;
  piece.stage = Stage::kLeaving;
}

// Stopping a bus must also stop the music that was about to start on it.
void Conductor::drop_waiting_under(Target group) {
  const Groups& groups = voices_.groups_;
  for (MusicPiece* piece = first_; piece != nullptr; piece = piece->next) {
    const Playback* const lead = lead_of(piece);
    if (lead == nullptr || piece->stage != Stage::kWaiting || piece->is_sequel()) continue;
    const Group& stopped = groups[group.index];
    if (stopped.generation == group.generation && groups.is_above(stopped, lead->family)) dismiss(*piece);
  }
}

void Conductor::forget_goals() {
  for (MusicPiece* piece = first_; piece != nullptr; piece = piece->next) piece->goal.reset();
}

bool Conductor::is_spent(const MusicPiece& piece) const {
  if (piece.parts.empty()) return piece.stage == Stage::kLeaving || piece.cancelled;
  if (lead_of(&piece) != nullptr) return false;
  if (&piece != current_) return true;
  const Voice voice = piece.parts.front().voice;
  const Playback& ended = voices_.voices_[voice.index];
  return ended.handle == voice && ended.reason == EndReason::kStopped;
}

void Conductor::sweep() {
  for (MusicPiece** link = &first_; *link != nullptr;) {
    MusicPiece& piece = **link;
    if (piece.stage == Stage::kPushed && !is_pushed(&piece)) dismiss(piece);
    if (piece.stage == Stage::kWaiting && piece.is_sequel()) {
      const MusicPiece* const before = find(piece.follows);
      if (before == nullptr || before->stage == Stage::kLeaving) dismiss(piece);
    }
    if (!is_spent(piece)) {
      link = &piece.next;
      continue;
    }
    hand_on_push(piece);
    if (!piece.began || piece.stage == Stage::kPushed) dismiss(piece);
    if (current_ == &piece) current_ = nullptr;
    if (request_ == &piece) set_aside(*std::exchange(request_, nullptr));
    std::ranges::replace(pushed_, &piece, nullptr);
    *link = piece.next;
    piece.stage = Stage::kDone;
  }
}

// A bridge, or a piece of a playlist, may end just as it is pushed. The pop then goes to what was to follow it.
void Conductor::hand_on_push(MusicPiece& piece) {
  MusicPiece* const sequel = piece.stage == Stage::kPushed && piece.began ? sequel_of(piece) : nullptr;
  if (sequel == nullptr) return;
  std::ranges::replace(pushed_, &piece, sequel);
  sequel->stands_in = true;
  sequel->goes_on.store(true, std::memory_order_relaxed);
  set_aside(*sequel);
}

void Conductor::conduct() {
  next_frame_ = kNever;
  if (first_ == nullptr) return;
  Frame requested = kNever;
  for (bool changed = true; changed;) {
    sweep();
    next_frame_ = kNever;
    requested = request_ != nullptr ? plan(*request_) : kNever;
    const bool sequel_first = requested != kNever && crossfades_from_sequel(requested);
    changed = request_ != nullptr && !sequel_first && try_start(*request_, requested);
    for (MusicPiece* piece = first_; piece != nullptr && !changed; piece = piece->next) {
      if (piece->stage != Stage::kWaiting || piece == request_) continue;
      const bool is_sequel = piece->is_sequel();
      const Frame due =
          !is_sequel || (current_ != nullptr && piece->follows == current_->serial) ? plan(*piece) : kNever;
      // A sequel may lead in early, and must not get ahead of a request for the same end.
      changed = try_start(*piece, is_sequel && requested <= due && !sequel_first ? kNever : due);
    }
  }
  if (current_ == nullptr) return;
  hush(requested);
  const Playback* const lead = lead_of(current_);
  current_->goes_on.store(lead != nullptr && !lead->stopping, std::memory_order_relaxed);
  // Once it is in, the game's own fades are straight again.
  for_each_voice(*current_, [&](Playback& voice, MusicPiece::Part&) { set_curved(voice, false); });
}

Frame Conductor::plan(MusicPiece& piece) { return is_ready(piece) ? frame_for(piece) : kNever; }

bool Conductor::try_start(MusicPiece& piece, Frame due) {
  if (piece.song) piece.song->from = due;
  if (const Playback* const lead = lead_of(&piece); lead != nullptr && !piece.began) {
    voices_.history_.set_due(lead->handle.index, due);
  }
  if (due == kNever) {
    piece.goal.reset();
    return false;
  }
  if (const Frame start = due - head_start(piece); start > voices_.now_) {
    next_frame_ = std::min(next_frame_, start);
    return false;
  }
  if (piece.kind == MusicPiece::Kind::kStinger) {
    enter(piece, piece.change, 0);
    piece.stage = Stage::kLeaving;
  } else {
    change_to(piece, due);
  }
  return true;
}

}  // namespace sori

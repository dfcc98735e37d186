// How voices keep up with what moves: those that are mixed at once, and the others through the sweep.

#include <algorithm>
#include <utility>

#include "mixer/voices/voices.hpp"

namespace sori {
namespace {

// A sweep renews every rank within this many blocks, and this many ranks in a block at the least.
constexpr std::size_t kSweepBlocks = 32;
constexpr std::size_t kLeastSweep = 32;

// With nothing known of the game's frame rate, a move is smoothed as if that were 60 Hz.
constexpr Frame kUsualFrameRate = 60;
constexpr double kOcclusionSeconds = 0.1;

// Following a move costs about as much as mixing the voice for a block. So when more than this many are mixed, those
// that the game moves in every frame take turns over a few blocks, and no block has to follow them all.
constexpr std::size_t kMostFollowedAtOnce = 64;
constexpr Frame kTurns = 3;

}  // namespace

void Voices::follow_moves() {
  positions_.follow_listeners(now_);
  if (placed_voices_ == 0) return;
  const bool news = positions_.take_news(now_);
  const bool crowded = slots_.used().size() > kMostFollowedAtOnce;
  const Frame block = now_ / kBlockFrames;
  if (news && crowded) last_turn_ = block + kTurns - 1;
  if (!news && (block > last_turn_ || now_ % kBlockFrames != 0)) return;
  const Frame ahead = round_up_to_block(now_ + slots_.declick());
  // Downwards, because a slot that is given up is replaced by the last.
  for (std::size_t i = slots_.used().size(); i-- > 0;) {
    Slot& slot = *slots_.used()[i];
    if (crowded && slot.paced ? (block + i) % kTurns != 0 : !news) continue;
    Playback& voice = *slot.voice;
    if (voice.anchor == Anchor::kNowhere || !slot.heard) continue;
    const std::uint32_t seen = positions_.follow(voice, now_);
    // A glide is known ahead, so it is followed with no lag. A game's moves are each spread past the time that the
    // next is due, so that the gains never stand still between two.
    const bool gliding = positions_.is_gliding(voice);
    const Frame interval = positions_.interval(voice, now_);
    slot.paced = interval > 0 && !gliding && !voice.fresh;
    if (seen == slot.seen && (!gliding || now_ % kBlockFrames != 0)) continue;
    slot.seen = seen;
    const Frame spread = interval > 0 || gliding ? interval * 3 / 2 : rate_ / kUsualFrameRate;
    const Frame end = std::max(ahead, round_up_to_block(now_ + spread));
    steer(voice, end - now_, gliding ? end : now_);
  }
}

void Voices::steer(Playback& voice, Frame frames, Frame as_of) {
  slots_.advance(voice, now_);
  Slot& slot = *slots_.of(voice);
  // One that has not sounded starts from where it is now, and only then heads on.
  if (voice.fresh) {
    slots_.steer(slot, positions_.hear(voice, now_), 0);
    return refresh(voice);
  }
  slots_.steer(slot, positions_.hear(voice, as_of), frames);
  refresh(voice, frames);
}

void Voices::occlude(Playback& voice, Frame fade) {
  Slot* const slot = slots_.of(voice);
  if (slot == nullptr) return;
  slots_.advance(voice, now_);
  if (fade == 0 && !voice.fresh) fade = static_cast<Frame>(kOcclusionSeconds * rate_);
  slot->occlusion.go(now_, positions_.occlusion_of(voice), fade);
  if (voice.fresh) slots_.retune(*slot, 0);
  refresh(voice);
}

void Voices::set_anchor(Playback& voice, Anchor anchor) {
  if (!voice.spatial->enabled) return;
  placed_voices_ += static_cast<std::uint32_t>(anchor != Anchor::kNowhere) -
                    static_cast<std::uint32_t>(voice.anchor != Anchor::kNowhere);
  voice.anchor = anchor;
}

void Voices::move(Playback& voice, const Order& order) {
  if (!voice.spatial->enabled) return;
  if (voice.anchor != Anchor::kOwn) {
    const bool has_position = order.verb == Verb::kMove || order.verb == Verb::kTeleport;
    if (!has_position) return;
    positions_.put(order.target, order.vector, now_);
    set_anchor(voice, Anchor::kOwn);
    if (Slot* const slot = slots_.of(voice)) slot->seen = ~positions_.follow(voice, now_);
  }
  positions_.obey(order, now_);
}

void Voices::sweep() {
  if (unswept_ == 0) {
    thorough_ = std::exchange(sweep_again_, false) || (now_ < gains_move_until_ && roster_.waiting() > 0);
    if (thorough_ || (placed_voices_ > 0 && live_.size() > roster_.heard())) unswept_ = live_.size();
  } else if (sweep_again_ && !thorough_) {
    unswept_ = 0;
    return sweep();
  }
  // Downwards, because a voice that ends is replaced by the last.
  for (std::size_t count = std::max(kLeastSweep, live_.size() / kSweepBlocks); count > 0; --count) {
    unswept_ = std::min(unswept_, live_.size());
    if (unswept_ == 0) return;
    Playback& voice = voices_[live_[--unswept_]];
    if (thorough_) {
      refresh(voice);
    } else if (voice.anchor != Anchor::kNowhere && voice.begun && !roster_.is_heard(voice.handle.index)) {
      rank(voice);
    }
  }
}

}  // namespace sori

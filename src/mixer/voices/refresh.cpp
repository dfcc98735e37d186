// What follows from a voice's settings: its gate, its rank, its slot and its next alarm.

#include <algorithm>

#include "mixer/voices/voices.hpp"

namespace sori {
namespace {

// Below this gain (-100 dB) a voice is not worth mixing.
constexpr float kInaudible = 1e-5F;

}  // namespace

// Closes or opens the gate to match the pauses on and above the voice.
void Voices::hold(Playback& voice, Frame fade, bool is_pause) {
  bool paused = voice.controls.paused;
  groups_.for_each_above(voice.family, [&](const Group& group) { paused = paused || group.controls.paused; });
  voice.paused = paused;
  const float open = paused || voice.dry ? 0 : 1;
  if (open == voice.gate.target) {
    // A pause does not wait for a slower one that is already under way.
    const Frame length = std::max(fade, slots_.declick());
    if (is_pause && voice.gate.end > now_ + length) voice.gate.go(now_, open, length);
    return;
  }
  voice.gate.go(now_, open, voice.begun ? fade : 0);
  // A virtual voice runs on for as long as a heard one takes to fall silent, so that both stop at the same place.
  if (open == 0 && !voice.fresh) voice.gate.end = std::max(voice.gate.end, now_ + slots_.declick());
  const Segment latest = history_.latest(voice.handle.index);
  voice.parked = paused && fade == 0 && latest.jumped && latest.frame == now_;
}

void Voices::refresh(Playback& voice, Frame blend) {
  if (voice.phase == Playback::Phase::kFree) return;
  slots_.advance(voice, now_);
  const std::uint32_t index = voice.handle.index;
  if (voice.clip != nullptr) voice.step = slots_.step_at(voice, now_);
  if (voice.slot != kNoIndex && !voice.fresh) voice.was_heard = true;
  if (voice.phase == Playback::Phase::kScheduled || voice.phase == Playback::Phase::kMerged) return publish(voice);
  if (voice.phase == Playback::Phase::kEnding) {
    const Frame next = slots_.update(voice, false, kNever, blend);
    if (voice.slot == kNoIndex) return retire(voice);
    return alarms_.set(index, voice.birth, std::min(voice.pitch.corner(now_, next), block_end_));
  }

  const bool queued = voice.feed != nullptr && voice.feed->is_live() && !voice.paused;
  if (queued) {
    voice.dry = !slots_.supply(voice);
    hold(voice, 0);
  }
  const bool open = voice.gate.target == 1;
  if (!voice.begun && open && voice.clip != nullptr) begin(voice);
  if (voice.unweighed && open && !voice.among_beginners && beginners_.size() < beginners_.capacity()) {
    voice.among_beginners = true;
    beginners_.push_back(index);
  }
  const Frame onset = voice.role != nullptr && voice.begun ? enter_layer(voice) : kNever;
  const Frame milestone = voice.begun ? std::min(onset, run_out(voice)) : kNever;
  if (voice.phase != Playback::Phase::kLive) return;

  // The most that each ramp has still to give, so that a voice is heard from the start of a fade-in to the end of a
  // fade-out. A pause is left out, so that a paused voice keeps its rank when voices are stolen.
  float level = voice.begun ? voice.overlap : 1;
  Frame corner = voice.gate.corner(now_, voice.pan.corner(now_, voice.pitch.corner(now_, kNever)));
  voice.for_each_gain(groups_, [&](const Ramp& ramp) {
    level = std::min(level * ramp.most(now_), kMaxVolume);
    corner = ramp.corner(now_, corner);
  });
  float loudest_way = 1;
  voice.for_each_send(groups_, [&](const SendNode& send) {
    loudest_way = std::max(loudest_way, send.level.most(now_));
    corner = send.level.corner(now_, corner);
  });
  voice.level = level * loudest_way;
  rank(voice);
  if (corner != kNever) gains_move_until_ = std::max(gains_move_until_, corner);

  const bool heard = roster_.is_heard(index);
  set_resting(voice, voice.paused && !heard);
  if (heard && (voice.slot == kNoIndex || !slots_.of(voice)->heard)) {
    const bool returning = voice.slot != kNoIndex;
    Slot& slot = returning ? *slots_.of(voice) : slots_.acquire(voice);
    if (voice.anchor != Anchor::kNowhere) slot.seen = positions_.follow(voice, now_);
    if (!returning) slot.occlusion = Ramp(positions_.occlusion_of(voice));
    slots_.steer(slot, positions_.hear(voice, now_), returning ? slots_.declick() : 0);
    voice.step = slots_.step_at(voice, now_);
  }
  Frame alarm = std::min(corner, slots_.update(voice, heard, corner, blend));
  // A pause stops the playhead as the gate closes, whatever the slot has left to smooth, or stems would drift apart.
  if (voice.paused && now_ >= voice.gate.end && voice.slot != kNoIndex && !voice.parked) {
    voice.parked = true;
    slots_.hand_over(voice, 0);
    alarm = std::min(corner, slots_.update(voice, heard, corner, blend));
  }
  if (!heard && voice.clip != nullptr) voice.step = slots_.step_at(voice, now_);
  voice.running = voice.begun && (open || now_ < voice.gate.end || voice.slot != kNoIndex);
  if (voice.running) alarm = std::min(alarm, voice.frame_of(milestone, slots_.fastest_step(voice)));
  // A glide is followed, and a feed is asked, once a block.
  if ((voice.running && now_ < voice.pitch.end) || queued || (voice.feed != nullptr && voice.slot != kNoIndex)) {
    alarm = std::min(alarm, block_end_);
  }
  if (voice.role != nullptr) alarm = std::min(alarm, voice.role->next_corner());
  alarms_.set(index, voice.birth, alarm);
  publish(voice);
}

void Voices::set_resting(Playback& voice, bool resting) {
  resting_voices_ += static_cast<std::uint32_t>(resting) - static_cast<std::uint32_t>(voice.resting);
  voice.resting = resting;
}

void Voices::rank(Playback& voice) {
  float level = voice.level;
  if (const Slot* const slot = slots_.of(voice); slot != nullptr && slot->heard) {
    level *= slot->hearing.gain * occluded_gain(slot->occlusion.target);
  } else {
    if (voice.anchor != Anchor::kNowhere) positions_.follow(voice, now_);
    level *= positions_.gain(voice, now_);
  }
  const bool audible = voice.begun && level >= kInaudible && voice.gate.most(now_) > 0;
  voice.fate = voice.level < kInaudible ? Fate::kMuted : level < kInaudible ? Fate::kOutOfRange : Fate::kVirtual;
  const float loudness = level * (voice.clip != nullptr ? voice.clip->level : 1);
  roster_.update(voice.handle.index, rank_of(groups_[voice.family.bus].music, voice.priority, loudness), audible);
}

// Ends the voice if it has nothing more to play. Otherwise returns the place where it next might, or passes a marker.
Frame Voices::run_out(Playback& voice) {
  const bool moving = voice.gate.target == 1 || now_ < voice.gate.end || voice.slot != kNoIndex;
  const Frame marker = moving ? pass_markers(voice) : kNever;
  const Frame finish = voice.head.path.finish(voice.frames()) + (voice.rings_out ? kJoinOverlap : 0);
  if (voice.stopping && now_ >= voice.envelope.end) {
    end(voice, EndReason::kStopped);
  } else if (voice.head.place >= finish && now_ >= slots_.tails_end(voice)) {
    // A lead plays silence until its other layers are done.
    if (voice.role != nullptr && voice.role->is_lead() && voice.role->next != kNoIndex) return kNever;
    // A filter is still ringing, so that has to fade out.
    if (const Slot* const slot = slots_.of(voice); slot != nullptr && slot->filters == 0) slots_.release(voice);
    voice.head.place = voice.head.path.finish(voice.frames());
    voice.head.fraction = 0;
    end(voice, voice.stopping ? EndReason::kStopped : EndReason::kCompleted);
  } else if (voice.feed != nullptr && voice.feed->failed() && !slots_.supply(voice)) {
    end(voice, EndReason::kFailed);
  }
  return std::min(marker, voice.head.place < finish ? finish : kNever);
}

}  // namespace sori

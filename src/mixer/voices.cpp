#include "mixer/voices.hpp"

#include <algorithm>

namespace sori {
namespace {

using Phase = Playback::Phase;

// Below this gain (-100 dB) a voice is not worth mixing.
constexpr float kInaudible = 1e-5F;

// A sweep renews every rank within this many blocks, and this many ranks in a block at the least.
constexpr std::size_t kSweepBlocks = 32;
constexpr std::size_t kLeastSweep = 32;

}  // namespace

Voices::Voices(const Config& config, Groups& groups, Feedback& feedback)
    : rate_(config.rate),
      offline_(config.output == Output::kOffline),
      groups_(groups),
      feedback_(feedback),
      voices_(max_voice_handles(config)),
      history_(max_voice_handles(config)),
      slots_(groups, feedback, config.rate, config.max_heard),
      roster_(config.max_heard, config.max_voices, max_voice_handles(config)),
      alarms_(config.max_voices + Roster::kSlack + slots_.capacity(), max_voice_handles(config)),
      overlap_(voices_, groups) {
  live_.reserve(config.max_voices + Roster::kSlack);
  members_.reserve(config.max_voices + Roster::kSlack);
}

void Voices::grow_to(std::uint32_t voices) {
  voices_.grow_to(voices);
  history_.grow_to(voices);
  roster_.grow_to(voices);
  alarms_.grow_to(voices);
}

void Voices::begin_block(Frame start, Block& out) {
  block_end_ = start + kBlockFrames;
  slots_.begin_block(start, out);
  run_to(start);
  sweep();
}

void Voices::run_to(Frame frame) {
  while (alarms_.first_frame() <= frame) {
    now_ = alarms_.first_frame();
    refresh(voices_[alarms_.first_voice()]);
  }
  now_ = frame;
}

void Voices::settle() {
  cull();
  if (roster_.waiting() == 0) return;
  for (const Roster::Entry& entry : roster_.choose(slots_.spare())) refresh(voices_[entry.voice]);
}

void Voices::end_block() {
  run_to(block_end_ - 1);
  slots_.end_block();
  report_ended();
  feedback_.heard_voices.set(roster_.heard());
  feedback_.virtual_voices.set(live_.size() - roster_.heard() - paused_voices_);
}

void Voices::cull() {
  for (const Roster::Entry& entry : roster_.surplus()) end(voices_[entry.voice], EndReason::kStolen);
}

void Voices::sweep() {
  if (unswept_ == 0 && (sweep_again_ || (now_ < gains_move_until_ && roster_.waiting() > 0))) {
    unswept_ = live_.size();
    sweep_again_ = false;
  }
  // It runs downwards, because a voice that ends is replaced by the last.
  for (std::size_t count = std::max(kLeastSweep, live_.size() / kSweepBlocks); count > 0; --count) {
    unswept_ = std::min(unswept_, live_.size());
    if (unswept_ == 0) return;
    refresh(voices_[live_[--unswept_]]);
  }
}

void Voices::create(const Order& order, const Launch& launch) {
  Playback& voice = voices_[order.target.index];
  voice = {};
  voice.handle = {order.target.index, order.target.generation};
  voice.phase = Phase::kScheduled;
  voice.at = now_;
  voice.clip = launch.clip;
  voice.feed = launch.feed;
  voice.head = {launch.from, 0, launch.path};
  voice.endless = launch.path.exit == kNever;
  if (voice.clip != nullptr) voice.head.path.enter(launch.from, voice.frames());
  voice.sound = launch.sound;
  voice.bus = launch.bus;
  voice.controls.volume = Ramp(launch.volume);
  voice.pitch = Ramp(launch.pitch);
  voice.pan = Ramp(launch.pan);
  voice.overlap = launch.overlap_gain;
  voice.priority = launch.priority;
  voice.fade_in = order.fade;
  link(first_scheduled_, voice);
}

void Voices::start(Playback& voice) {
  if (groups_[voice.sound].generation == 0) return end(voice, EndReason::kStopped);
  if (roster_.is_full()) cull();
  unlink(first_scheduled_, voice);
  link(groups_[voice.sound].first_voice, voice);
  voice.birth = births_++;
  voice.live_place = static_cast<std::uint32_t>(live_.size());
  live_.push_back(voice.handle.index);
  roster_.add(voice.handle.index, voice.birth);
  voice.phase = Phase::kLive;
  voice.mark = now_;
  hold(voice, 0);
  refresh(voice);
}

// The moment that a voice is first free to sound, which a pause or a load may have put off.
void Voices::begin(Playback& voice) {
  voice.overlap = overlap_.gain_for(voice, now_);
  voice.begun = true;
  voice.mark = voice.head.place;
  voice.gate = Ramp(1);
  if (voice.fade_in > 0) {
    voice.envelope = Ramp(0);
    voice.envelope.go(now_, 1, std::max<Frame>(voice.fade_in, slots_.declick()));
  }
}

// Closes or opens the gate to match the pauses on and above the voice.
void Voices::hold(Playback& voice, Frame fade) {
  bool paused = voice.controls.paused;
  groups_.for_each_above(voice.sound, voice.bus, [&](const Group& group) { paused = paused || group.controls.paused; });
  paused_voices_ += static_cast<std::uint32_t>(paused) - static_cast<std::uint32_t>(voice.paused);
  voice.paused = paused;
  const float open = paused || voice.dry ? 0 : 1;
  if (open == voice.gate.target) return;
  voice.gate.go(now_, open, voice.begun ? fade : 0);
  // A virtual voice runs on for as long as a heard one takes to fall silent, so that both stop at the same place.
  if (open == 0 && !voice.fresh) voice.gate.end = std::max(voice.gate.end, now_ + slots_.declick());
}

void Voices::refresh(Playback& voice) {
  slots_.advance(voice, now_);
  const std::uint32_t index = voice.handle.index;
  if (voice.clip != nullptr) voice.step = voice.step_at(now_, rate_);
  if (voice.phase == Phase::kScheduled) return publish(voice);
  if (voice.phase == Phase::kEnding) {
    const Frame next = slots_.update(voice, false, false);
    if (voice.slot == kNoIndex) return retire(voice);
    return alarms_.set(index, voice.birth, std::min(voice.pitch.corner(now_, next), block_end_));
  }

  const bool queued = voice.feed != nullptr && voice.feed->is_live();
  if (queued && !voice.paused) {
    voice.dry = !slots_.supply(voice);
    hold(voice, 0);
  }
  const bool open = voice.gate.target == 1;
  if (!voice.begun && open && voice.clip != nullptr) begin(voice);

  Frame alarm = kNever;
  if (voice.begun) {
    alarm = run_out(voice);
    if (voice.phase != Phase::kLive) return;
  }

  // The most that each ramp has still to give, so that a voice is heard from the start of a fade-in to the end of a
  // fade-out. A paused voice keeps its rank, for when voices are stolen.
  double level = voice.begun ? voice.overlap : 1;
  Frame corner = voice.pan.corner(now_, voice.pitch.corner(now_, kNever));
  voice.for_each_gain(groups_, [&](const Ramp& ramp) {
    if (&ramp != &voice.gate) level *= std::max(ramp.at(now_), ramp.target);
    corner = ramp.corner(now_, corner);
  });
  const bool audible = voice.begun && level >= kInaudible && (open || voice.gate.at(now_) > 0);
  const auto loudness =
      static_cast<float>(std::min<double>(level, kMaxVolume)) * (voice.clip != nullptr ? voice.clip->level : 1);
  roster_.update(index, rank_of(groups_[voice.bus].music, voice.priority, loudness), audible);
  if (corner != kNever) gains_move_until_ = std::max(gains_move_until_, corner);

  alarm = std::min({alarm, corner, slots_.update(voice, roster_.is_heard(index), corner == kNever)});
  voice.running = voice.begun && (open || now_ < voice.gate.end || voice.slot != kNoIndex);
  // A glide is followed, and a feed is asked, once a block.
  const bool gliding = voice.running && now_ < voice.pitch.end;
  if (gliding || (queued && !voice.paused) || (voice.feed != nullptr && voice.slot != kNoIndex)) {
    alarm = std::min(alarm, block_end_);
  }
  alarms_.set(index, voice.birth, alarm);
  publish(voice);
}

// Ends the voice if it has nothing more to play. Otherwise returns when it next might, or pass a marker.
Frame Voices::run_out(Playback& voice) {
  const bool moving = voice.gate.target == 1 || now_ < voice.gate.end || voice.slot != kNoIndex;
  const Frame marker = moving ? pass_markers(voice) : kNever;
  const Frame finish = voice.head.path.finish(voice.frames());
  if (voice.stopping && now_ >= voice.envelope.end) {
    end(voice, EndReason::kStopped);
  } else if (voice.head.place >= finish && now_ >= slots_.tails_end(voice)) {
    slots_.release(voice);
    voice.head.place = finish;
    voice.head.fraction = 0;
    end(voice, voice.stopping ? EndReason::kStopped : EndReason::kCompleted);
  } else if (voice.feed != nullptr && voice.feed->failed() && !slots_.supply(voice)) {
    end(voice, EndReason::kFailed);
  } else if (moving) {
    return voice.frame_of(std::min(marker, voice.head.place < finish ? finish : kNever), rate_);
  }
  return kNever;
}

void Voices::end(Playback& voice, EndReason reason) {
  slots_.advance(voice, now_);
  if (voice.phase == Phase::kLive) {
    unlink(groups_[voice.sound].first_voice, voice);
    voices_[live_.back()].live_place = voice.live_place;
    live_[voice.live_place] = live_.back();
    live_.pop_back();
    roster_.remove(voice.handle.index);
    paused_voices_ -= static_cast<std::uint32_t>(voice.paused);
  } else {
    unlink(first_scheduled_, voice);
  }
  voice.phase = Phase::kEnding;
  voice.reason = reason;
  publish(voice);
  refresh(voice);
}

void Voices::retire(Playback& voice) {
  alarms_.set(voice.handle.index, voice.birth, kNever);
  voice.phase = Phase::kFree;
  // Once it is reported its clip may be freed, and our callers may still look at that. So the report waits.
  link(first_unreported_, voice);
}

void Voices::link(std::uint32_t& first, Playback& voice) {
  voice.previous = kNoIndex;
  voice.next = first;
  if (first != kNoIndex) voices_[first].previous = voice.handle.index;
  first = voice.handle.index;
}

void Voices::unlink(std::uint32_t& first, Playback& voice) {
  (voice.previous == kNoIndex ? first : voices_[voice.previous].next) = voice.next;
  if (voice.next != kNoIndex) voices_[voice.next].previous = voice.previous;
}

}  // namespace sori

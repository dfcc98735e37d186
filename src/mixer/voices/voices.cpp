#include "mixer/voices/voices.hpp"

#include <algorithm>
#include <utility>

namespace sori {
namespace {

using Phase = Playback::Phase;

}  // namespace

Voices::Voices(const Config& config, Groups& groups, Feedback& feedback)
    : rate_(config.rate),
      offline_(config.output == Output::kOffline),
      groups_(groups),
      feedback_(feedback),
      voices_(max_voice_handles(config)),
      peers_(max_voice_handles(config)),
      siblings_(max_voice_handles(config)),
      sound_lines_(max_voice_handles(config)),
      bus_lines_(max_voice_handles(config)),
      roles_(max_voice_handles(config)),
      curve_sends_(max_voice_handles(config)),
      history_(max_voice_handles(config)),
      slots_(groups, feedback, config.rate, config.max_heard),
      roster_(config.max_heard, config.max_voices, max_voice_handles(config)),
      alarms_(config.max_voices + Roster::kSlack + slots_.capacity(), max_voice_handles(config)),
      strips_(groups, feedback, slots_.declick()),
      positions_(groups, config.rate, max_voice_handles(config)),
      overlap_(voices_, peers_, groups, positions_) {
  live_.reserve(config.max_voices + Roster::kSlack);
  members_.reserve(config.max_voices + Roster::kSlack);
  beginners_.reserve(config.max_voices + Roster::kSlack);
  crowds_.reserve(kMaxCrowds);
}

void Voices::grow_to(std::uint32_t voices) {
  voices_.grow_to(voices);
  peers_.grow_to(voices);
  sound_lines_.grow_to(voices);
  bus_lines_.grow_to(voices);
  history_.grow_to(voices);
  roster_.grow_to(voices);
  alarms_.grow_to(voices);
}

void Voices::set_outputs(int outputs) {
  strips_.set_outputs(outputs);
  slots_.set_outputs(outputs);
}

void Voices::begin_block(Frame start) {
  block_end_ = start + kBlockFrames;
  slots_.begin_block(start);
  run_to(start);
  sweep_due_ = true;
}

void Voices::run_to(Frame frame) {
  for (bool has_followed = false; alarms_.first_frame() <= frame;) {
    now_ = alarms_.first_frame();
    Playback& voice = voices_[alarms_.first_voice()];
    const bool is_corner = voice.role != nullptr && voice.role->next_corner() <= now_;
    is_corner ? follow_curves(voice) : refresh(voice);
    has_followed = has_followed || is_corner;
    // A curve that rises from silence is heard from its very frame.
    if (alarms_.first_frame() > now_ && std::exchange(has_followed, false)) choose_heard();
  }
  now_ = frame;
}

void Voices::settle() {
  tend_crowds(sweep_due_);
  follow_moves();
  if (std::exchange(sweep_due_, false)) sweep();
  weigh_beginners();
  cull();
  choose_heard();
}

void Voices::choose_heard() {
  if (roster_.waiting() == 0) return;
  for (const Roster::Entry& entry : roster_.choose(slots_.spare())) refresh(voices_[entry.voice]);
}

void Voices::end_block(Block& out) {
  run_to(block_end_ - 1);
  slots_.end_block();
  strips_.mix(block_end_ - kBlockFrames, out);
  report_ended();
  feedback_.heard_voices.set(roster_.heard());
  feedback_.virtual_voices.set(live_.size() - roster_.heard() - resting_voices_);
}

void Voices::cull() {
  for (const Roster::Entry& entry : roster_.surplus()) end(voices_[entry.voice], EndReason::kStolen);
}

void Voices::create(const Order& order, const Launch& launch) {
  if (launch.anchor == Anchor::kOwn) positions_.put(order.target, order.vector, now_);
  if (launch.layers != nullptr) return create_layers(order, launch);
  make({order.target.index, order.target.generation}, launch.audio, launch, order.fade, nullptr);
}

Playback& Voices::make(Voice handle, const VoiceAudio& own, const Launch& launch, std::int32_t fade, LayerRole* role) {
  const VoiceAudio& audio = early_audio_.best_for(handle, own);
  Playback& voice = voices_[handle.index];
  voice = Playback();
  voice.handle = handle;
  voice.phase = Phase::kScheduled;
  voice.at = now_;
  voice.clip = audio.clip;
  voice.feed = audio.feed;
  voice.head = {audio.from, 0, audio.path};
  voice.endless = audio.path.exit == kNever;
  if (voice.clip != nullptr) voice.head.path.enter(audio.from, voice.frames());
  voice.family = launch.family;
  voice.spatial = launch.spatial;
  voice.role = role;
  voice.relative = launch.relative;
  voice.low_pass = launch.low_pass;
  voice.high_pass = launch.high_pass;
  voice.occlusion = to_occlusion(launch.occlusion);
  set_anchor(voice, launch.anchor);
  voice.controls.volume = Ramp(launch.volume);
  voice.pitch = Ramp(launch.pitch);
  voice.pan = Ramp(launch.pan);
  voice.overlap = launch.overlap_gain;
  voice.priority = launch.priority;
  voice.envelope.end = -fade;
  peers_.push_front(queue_of(voice), voice.handle.index);
  return voice;
}

void Voices::start(Playback& voice) {
  if (groups_[voice.family.sound].generation == 0) return end(voice, EndReason::kStopped);
  if (voice.family.emitter != kNoIndex && groups_[voice.family.emitter].removed) {
    obey_voice(voice, {.verb = groups_[voice.family.emitter].controls.paused ? Verb::kStop : Verb::kFinishLoop});
  }
  if (roster_.is_full()) cull();
  // Its lead may have been culled.
  if (voice.phase != Phase::kScheduled) return;
  peers_.remove(queue_of(voice), voice.handle.index);
  peers_.push_front(groups_[voice.family.sound].first_voice, voice.handle.index);
  if (voice.family.emitter != kNoIndex)
    siblings_.push_front(groups_[voice.family.emitter].first_voice, voice.handle.index);
  voice.birth = births_++;
  voice.live_place = static_cast<std::uint32_t>(live_.size());
  live_.push_back(voice.handle.index);
  roster_.add(voice.handle.index, voice.birth);
  count_instance(voice, 1);
  voice.phase = Phase::kLive;
  voice.mark = now_;
  hold(voice, 0);
  refresh(voice);
}

// The moment that a voice is first free to sound, which a pause or a load may have put off.
void Voices::begin(Playback& voice) {
  if (voice.anchor != Anchor::kNowhere) positions_.follow(voice, now_);
  voice.unweighed = voice.overlap < 0;
  voice.overlap = voice.unweighed ? 1 : overlap_.by_count(voice, now_);
  voice.begun = true;
  voice.mark = voice.head.place;
  voice.gate = Ramp(1);
  if (const Frame fade_in = -voice.envelope.end; fade_in > 0) {
    voice.envelope = Ramp(0);
    voice.envelope.go(now_, 1, std::max(fade_in, slots_.declick()));
  }
}

// Copies in step are weighed once the frame's orders are all in, since those may stop, pause or move any of them.
void Voices::weigh_beginners() {
  for (const std::uint32_t index : beginners_) {
    Playback& voice = voices_[index];
    if (voice.phase == Phase::kLive && voice.unweighed && !voice.paused) {
      voice.unweighed = false;
      voice.overlap = overlap_.by_power(voice, now_);
      if (voice.overlap != 1) refresh(voice);
    }
    voice.among_beginners = false;
  }
  beginners_.clear();
}

void Voices::end(Playback& voice, EndReason reason) {
  // A layer may have ended with its lead.
  if (voice.phase == Phase::kEnding || voice.phase == Phase::kFree) return;
  slots_.advance(voice, now_);
  if (voice.slot != kNoIndex && !voice.fresh) voice.was_heard = true;
  voice.fate = last_fate(voice, reason);
  if (voice.phase == Phase::kLive) {
    peers_.remove(groups_[voice.family.sound].first_voice, voice.handle.index);
    if (voice.family.emitter != kNoIndex)
      siblings_.remove(groups_[voice.family.emitter].first_voice, voice.handle.index);
    voices_[live_.back()].live_place = voice.live_place;
    live_[voice.live_place] = live_.back();
    live_.pop_back();
    roster_.remove(voice.handle.index);
    count_instance(voice, -1);
    set_resting(voice, false);
  } else {
    peers_.remove(queue_of(voice), voice.handle.index);
  }
  set_anchor(voice, Anchor::kNowhere);
  voice.phase = Phase::kEnding;
  voice.reason = reason;
  if (voice.role != nullptr) leave_role(voice, reason);
  publish(voice);
  refresh(voice);
}

void Voices::retire(Playback& voice) {
  alarms_.set(voice.handle.index, voice.birth, kNever);
  voice.phase = Phase::kFree;
  // Once it is reported its clip may be freed, and our callers may still look at that. So the report waits.
  peers_.push_front(first_unreported_, voice.handle.index);
  if (oldest_unreported_ == kNoIndex) oldest_unreported_ = voice.handle.index;
}

}  // namespace sori

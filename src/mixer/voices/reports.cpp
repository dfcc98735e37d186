// What the engine and the game get to know of each voice.

#include <cmath>

#include "mixer/voices/voices.hpp"

namespace sori {
namespace {

// During a glide, a new segment starts when the last one has strayed by this many seconds of the clip.
constexpr double kGlideTolerance = 20e-6;

// Beyond this many markers on one frame, which takes a loop a few frames long, the rest are skipped.
constexpr int kMostMarkersAtOnce = 64;

}  // namespace

VoiceState Voices::state_of(const Playback& voice) const {
  if (voice.phase == Playback::Phase::kScheduled) return VoiceState::kPending;
  if (voice.phase == Playback::Phase::kMerged)
    return voice.controls.paused ? VoiceState::kPaused : state_of_sound(voices_[voice.role->host]);
  if (voice.phase != Playback::Phase::kLive || (voice.role && voice.role->withdrawn)) return VoiceState::kStopped;
  const bool is_host = voice.role != nullptr && voice.role->crowd != kNoIndex;
  return is_host && crowds_[voice.role->crowd].first.controls.paused ? VoiceState::kPaused : state_of_sound(voice);
}

VoiceState Voices::state_of_sound(const Playback& voice) const {
  if (voice.paused) return VoiceState::kPaused;
  if (voice.clip == nullptr) return VoiceState::kPending;
  return voice.dry || is_heard(voice) ? VoiceState::kPlaying : VoiceState::kVirtual;
}

Segment Voices::segment_of(const Playback& voice) const {
  if (voice.phase == Playback::Phase::kMerged) {
    Segment shared = history_.latest(voice.role->host);
    shared.place = shared.place_at(static_cast<double>(now_));
    shared.frame = now_;
    shared.generation = voice.handle.generation;
    shared.state = state_of(voice);
    shared.fate = fate_of(voice);
    shared.jumped = voice.jumped;
    return shared;
  }
  Segment segment{.frame = now_,
                  .place = voice.head.exact_place(),
                  .speed = voice.clip != nullptr ? speed_of(voice.step)
                                                 : static_cast<double>(voice.pitch.target) * kUnknownRate / rate_,
                  .generation = voice.handle.generation,
                  .rate = static_cast<std::uint32_t>(voice.rate()),
                  .state = state_of(voice),
                  .fate = fate_of(voice),
                  .jumped = voice.jumped,
                  .moving = voice.running && !voice.parked && voice.phase == Playback::Phase::kLive};
  segment.set_path(voice.head.path);
  return segment;
}

void Voices::publish(Playback& voice) {
  const Segment latest = history_.latest(voice.handle.index);
  Segment next = segment_of(voice);
  if (voice.phase == Playback::Phase::kScheduled) {
    next.frame = latest.frame;
    return history_.begin(voice.handle.index, next);
  }
  const bool gliding = slots_.is_gliding(voice) && latest.moving && next.moving;
  const bool on_course =
      gliding ? std::abs(latest.place_at(static_cast<double>(now_)) - next.place) < kGlideTolerance * next.rate
              : latest.speed == next.speed && latest.moving == next.moving;
  if (on_course && !next.jumped && latest.state == next.state && latest.fate == next.fate &&
      latest.loop_exit == next.loop_exit)
    return;
  history_.append(voice.handle.index, latest, next);
  // A lead's state tells of all its layers.
  if (latest.state != next.state && voice.is_follower())
    alarms_.set(voice.lead_index(), voices_[voice.lead_index()].birth, now_);
  voice.jumped = false;
  // A glide is too frequent to pass on to thousands of guests, so their positions are only near while it lasts.
  if (voice.role == nullptr || (gliding && !next.jumped && latest.fate == next.fate)) return;
  for (auto guest = voice.role->first_guest; guest != kNoIndex; guest = peers_.next(guest)) {
    voices_[guest].jumped = next.jumped;
    publish(voices_[guest]);
  }
}

Event Voices::event_of(const Playback& voice, Notification::Kind kind) const {
  const Segment segment = segment_of(voice);
  return {.kind = kind,
          .reason = voice.reason,
          .state = segment.state,
          .fate = segment.fate,
          .voice = voice.handle,
          .frame = voice.at,
          .position = segment.position_of(segment.place)};
}

// Reports the markers that the playhead has reached, and returns the place of the next.
Frame Voices::pass_markers(Playback& voice) {
  const AudioInfo& clip = voice.clip->info;
  if (clip.markers.empty()) return kNever;
  for (int sent = 0;;) {
    const MarkerAhead ahead = marker_ahead(clip, voice.head.path, voice.mark);
    if (ahead.place > voice.head.place) return ahead.place;
    const Frame frame = clip.markers[ahead.index].frame;
    Event event = event_of(voice, Notification::Kind::kMarker);
    event.position = static_cast<double>(frame) / clip.rate;
    for (event.marker = ahead.index; event.marker < clip.markers.size() && clip.markers[event.marker].frame == frame;
         ++event.marker) {
      feedback_.send_or_count(event);
    }
    voice.mark = (++sent < kMostMarkersAtOnce ? ahead.place : voice.head.place) + 1;
  }
}

void Voices::report(Target target) {
  settle();
  run_to(now_);
  Event event{.kind = Notification::Kind::kReport, .voice = {target.index, target.generation}, .frame = now_};
  // The history answers for a voice that has ended too, and asking it does not split a voice's block.
  if (const auto found = history_.find(event.voice, static_cast<double>(now_))) {
    event.state = found->segment.state;
    event.fate = found->segment.fate;
    event.position = found->position();
  }
  feedback_.send_or_count(event);
}

// These must not be lost, since they free the voice. Whatever does not fit waits for the next block.
void Voices::report_ended() {
  while (oldest_unreported_ != kNoIndex) {
    const std::uint32_t index = oldest_unreported_;
    const Playback& voice = voices_[index];
    Event event = event_of(voice, Notification::Kind::kFinished);
    const Segment last = history_.latest(index);
    event.position = last.position_of(last.place);
    if (!feedback_.try_send(event)) return;
    oldest_unreported_ = peers_.previous(index);
    peers_.remove(first_unreported_, index);
  }
}

}  // namespace sori

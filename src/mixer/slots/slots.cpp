// Which voices hold a slot, and what each slot is heading for.

#include "mixer/slots/slots.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "assets/samples.hpp"

namespace sori {
namespace {

// Room for the rest is reserved, but takes no real memory until that many voices are heard.
constexpr std::uint32_t kSlotsMadeAhead = 1024;

constexpr float kSmallChange = 0.2F;

}  // namespace

// Beyond max_heard there is room for as many again to fade out, and for a few more when max_heard is tiny.
Slots::Slots(const Groups& groups, Feedback& feedback, int rate, std::uint32_t max_heard)
    : feedback_(feedback), rate_(rate), declick_(declick_frames(rate)), router_(groups), places_(2 * max_heard + 64) {
  used_.reserve(capacity());
  free_.reserve(capacity());
  slots_.reserve(capacity());
  slots_.resize(std::min(capacity(), kSlotsMadeAhead), Slot(rate));
  for (std::size_t i = slots_.size(); i-- > 0;) free_.push_back(&slots_[i]);
}

void Slots::set_outputs(int outputs) {
  router_.set_outputs(outputs);
  for (Slot* slot : used_) {
    WantedGains wanted;
    rewire(*slot, slot->voice->at, wanted);
    for (int w = 0; w < slot->wire_count; ++w) {
      slot->wires[w].gains = wanted[w];
      slot->wires[w].offsets = {};
    }
  }
}

Slot& Slots::acquire(Playback& voice) {
  if (free_.empty()) free_.push_back(&slots_.emplace_back(rate_));
  Slot& slot = *free_.back();
  free_.pop_back();
  voice.slot = static_cast<std::uint32_t>(&slot - slots_.data());
  places_[voice.slot] = static_cast<std::uint32_t>(used_.size());
  used_.push_back(&slot);

  slot.voice = &voice;
  slot.channels = static_cast<std::uint8_t>(voice.clip->info.channels);
  slot.wire_count = 0;
  slot.blend_end = 0;
  slot.doppler = {};
  slot.hurried_until = 0;
  slot.paced = false;
  slot.window = {};
  slot.head_fade = Ramp(1);
  slot.head_fade_in = declick_;
  slot.silent_since = kNever;
  for (Slot::Tail& tail : slot.tails) tail.fade = Ramp(0);
  if (voice.feed != nullptr && !voice.feed->is_live() && !supply(voice)) {
    slot.head_fade = Ramp(0);
    slot.silent_since = voice.at;
  }
  return slot;
}

void Slots::release(Playback& voice) {
  if (voice.slot == kNoIndex) return;
  Slot* const last = used_.back();
  used_[places_[voice.slot]] = last;
  places_[last - slots_.data()] = places_[voice.slot];
  used_.pop_back();
  free_.push_back(&slots_[voice.slot]);
  voice.slot = kNoIndex;
  if (voice.feed != nullptr) voice.feed->rest();
}

void Slots::steer(Slot& slot, const Hearing& hearing, Frame frames) const {
  const Frame now = slot.voice->at;
  const float muffle =
      hearing.cutoff_hz < HUGE_VALF ? ToneFilter::octave_of(hearing.cutoff_hz, rate_) : slot.tones[0].off();
  if (frames == 0 || hearing.doppler != slot.doppler.target) slot.doppler.go(now, hearing.doppler, frames);
  if (frames == 0 || muffle != slot.muffle.target) slot.muffle.go(now, muffle, frames);
  slot.hearing = hearing;
  if (frames == 0) retune(slot, 0);
}

void Slots::retune(Slot& slot, Frame frames) const {
  const Playback& voice = *slot.voice;
  const auto head_for = [&](Ramp& ramp, float hz, const ToneFilter& tone) {
    const float octave = hz > 0 ? ToneFilter::octave_of(hz, rate_) : tone.off();
    if (frames == 0 || octave != ramp.target) ramp.go(voice.at, octave, frames);
  };
  head_for(slot.low_pass, voice.low_pass, slot.tones[0]);
  head_for(slot.high_pass, voice.high_pass, slot.tones[1]);
  for (int i = 0; i < 2 && frames == 0; ++i) slot.tones[i].reset(slot.octaves_at(voice.at)[i]);
}

Frame Slots::update(Playback& voice, bool heard, Frame corner, Frame blend) {
  if (voice.slot == kNoIndex) return kNever;
  Slot& slot = slots_[voice.slot];
  const Frame now = voice.at;
  const bool dropped = std::exchange(slot.heard, heard) && !heard;
  retarget(slot, blend);
  if (dropped && slot.blend_end > now) slot.blend_end = now + declick_;
  if (!heard && slot.blend_end <= now) {
    release(voice);
    return kNever;
  }
  fade_head(slot);
  slot.table = &reader_.table_for(voice, fastest_step(voice));

  Frame next = slot.head_fade.corner(now, kNever);
  for (const Slot::Tail& tail : slot.tails) next = tail.fade.corner(now, next);
  slot.one_head = next == kNever && slot.head_fade.target == 1;
  for (const Ramp* ramp : {&slot.doppler, &slot.low_pass, &slot.high_pass, &slot.muffle, &slot.occlusion})
    next = ramp->corner(now, next);
  if (slot.blend_end > now) next = std::min(next, slot.blend_end);
  const std::array<float, 2> octaves = slot.octaves_at(now);
  slot.retuning = std::max({slot.low_pass.end, slot.high_pass.end, slot.muffle.end, slot.occlusion.end}) > now;
  slot.filters = 0;
  for (int pass = 0; pass < 2; ++pass) {
    slot.retuning = slot.retuning || !slot.tones[pass].is_at(octaves[pass]);
    if (slot.tones[pass].is_needed(octaves[pass])) slot.filters |= static_cast<std::uint8_t>(1 << pass);
  }
  slot.corner = corner;
  slot.settled = corner == kNever && slot.occlusion.end <= now;
  const bool in_proportion = slot.settled || (std::max({voice.pan.end, voice.pitch.end, slot.occlusion.end}) <= now &&
                                              !router_.has_sends(voice, slot.hearing));
  slot.glide = slot.doppler.end > now ? doppler_glide(voice, voice.pitch.target) : 0;
  slot.cruising = in_proportion && slot.one_head && glides_straight(voice, voice.pitch.target);
  slot.steady = slot.cruising && slot.settled && next == kNever && slot.filters == 0;
  const ClipInfo& clip = voice.clip->info;
  const bool in_place = slot.cruising && !slot.retuning && slot.filters == 0 && slot.glide == 0 &&
                        voice.step == kOneFrame && voice.head.fraction == 0 &&
                        clip.channels <= (clip.fits_16_bits ? 2 : 1);
  slot.frame_bytes = static_cast<std::uint8_t>(in_place ? bytes_per_frame(clip) : 0);
  slot.form = !clip.fits_16_bits   ? RowView::Form::kFloat
              : clip.channels == 1 ? RowView::Form::k16Bit
                                   : RowView::Form::kEveryOther16Bit;
  return next;
}

// Gives the gains that each of the slot's wires should have on `frame`, adding wires as needed.
void Slots::rewire(Slot& slot, Frame frame, WantedGains& wanted) {
  std::fill_n(wanted.begin(), slot.wire_count, ChannelGains{});
  slot.level = 0;
  if (!slot.heard) return;
  Wiring wiring;
  router_.route(*slot.voice, slot.hearing, occluded_gain(slot.occlusion.at(frame)), frame, wiring);
  slot.level = wiring.level;
  for (const Wire& wire : std::span(wiring.wires.data(), wiring.count)) {
    int w = 0;
    while (w < slot.wire_count && (slot.wires[w].sink != wire.sink || slot.wires[w].channel != wire.channel)) ++w;
    if (w == kMaxWires) continue;
    if (w == slot.wire_count) {
      slot.wires[slot.wire_count++] = {{wire.sink, wire.channel, {}}, {}};
      first_onset_ = std::min(first_onset_, slot.voice->at);
    }
    wanted[w] = wire.gains;
  }
}

void Slots::retarget(Slot& slot, Frame blend) {
  const Playback& voice = *slot.voice;
  WantedGains wanted;
  rewire(slot, voice.at, wanted);
  // A sound's own beginning is the one edge that is not smoothed.
  const bool from_the_top = voice.fresh && voice.head.place <= 0;
  float jump = 0;
  float size = 0;
  bool offset = false;
  int kept = 0;
  for (int w = 0; w < slot.wire_count; ++w) {
    Slot::Blended& wire = slot.wires[w];
    for (int o = 0; o < kMaxChannels; ++o) {
      jump = std::max(jump, std::abs(wanted[w][o] - wire.gains[o]));
      size = std::max(size, wire.gains[o]);
    }
    for (int o = 0; o < kMaxChannels; ++o) wire.offsets[o] += wire.gains[o] - wanted[w][o];
    for (int o = 0; o < kMaxChannels && voice.fresh; ++o) wire.offsets[o] = from_the_top ? 0 : -wanted[w][o];
    wire.gains = wanted[w];
    const bool blending = wire.offsets != ChannelGains{};
    offset = offset || blending;
    if (blending || wire.gains != ChannelGains{}) slot.wires[kept++] = wire;
  }
  slot.wire_count = static_cast<std::uint8_t>(kept);
  if (!offset) {
    slot.blend_end = 0;
  } else if (voice.fresh || jump > 0) {
    // A move's long blend takes in the small changes that a game makes in every frame, but a big one cannot wait.
    const bool urgent = voice.fresh || (blend <= declick_ && jump > kSmallChange * size);
    if (urgent) slot.hurried_until = voice.at + declick_;
    slot.blend_end = slot.hurried_until > voice.at ? voice.at + declick_
                     : blend > declick_            ? voice.at + blend
                                                   : std::max(slot.blend_end, voice.at + blend);
  }
}

}  // namespace sori

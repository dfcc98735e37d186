#include "effects/insert.hpp"

#include "dsp/mix.hpp"

namespace sori {
namespace {

static_assert(kEffectFrames == kBlockFrames);

// A tail has ended at -120 dB.
constexpr float kEndOfTail = 1e-6F;
// An effect that makes this much has run away, and the limiter would take seconds to come back from it.
constexpr float kRunaway = 1e15F;
// A tail that never ends, such as a delay's with full feedback, must still let its effect go.
constexpr int kLongestTailSeconds = 60;

}  // namespace

Insert::Insert(std::unique_ptr<Effect> effect, int rate, const SideChain* side)
    : effect_(std::move(effect)),
      side_(side),
      rate_(rate),
      declick_(declick_frames(rate)),
      settings_(kFirstParameter + parameters().size()),
      glides_(parameters().begin(), parameters().end()),
      from_(glides_.size()),
      to_(glides_.size()) {
  for (std::size_t i = 0; i < glides_.size(); ++i) settings_[kFirstParameter + i].set(glides_[i].at(0));
}

void Insert::obey(std::uint32_t control, double message, Frame fade, Frame now, bool at_rest) {
  const float value = settings_[control].receive(message);
  const bool jump = at_rest && fade == 0;
  fade = std::max(fade, declick_);
  if (control >= kFirstParameter) {
    Glide& glide = glides_[control - kFirstParameter];
    if (jump) return glide.jump(value);
    // An effect draws one line across a block, so a change that began inside one would be heard before its frame.
    const Frame begin = round_up_to_block(now);
    const Frame end = std::max(now + fade, begin + declick_);
    glide.go(begin, end, value);
    glides_end_ = std::max(glides_end_, end);
    return;
  }
  if (removed_) return;
  removed_ = control == kRemoved;
  const bool engaged = !removed_ && value != 0;
  tail_deadline_ = kNever;
  if (jump) {
    in_.jump(engaged ? 1 : 0);
    out_.jump(engaged ? 1 : 0);
  } else if (engaged) {
    engage(fade, now);
  } else {
    disengage(fade, now);
  }
}

// Both valves open, so that neither a step into the effect nor what it still held from before can be heard.
void Insert::engage(Frame fade, Frame now) {
  if (is_out(now - now % kBlockFrames)) {
    in_.jump(0);
    out_.jump(0);
  }
  const bool rings = effect_->has_tail();
  in_.go(now, 1, rings ? fade : declick_);
  out_.go(now, 1, rings ? declick_ : fade);
}

void Insert::disengage(Frame fade, Frame now) {
  if (!effect_->has_tail()) return out_.go(now, 0, fade);
  in_.go(now, 0, fade);
  tail_deadline_ = now + fade + Frame{kLongestTailSeconds} * rate_;
}

// Once it is unheard, an effect that may come back is fed silence for a while, to empty it of the past.
void Insert::wind_down(Frame start) {
  if (start >= tail_deadline_) {
    out_.go(start, 0, rate_);
    tail_deadline_ = kNever;
  }
  if (!out_.holds(0, start)) return;
  if (in_.target() != 0) {
    in_.go(start, 0, declick_);
    drain_deadline_ = start + gap_frames() + rate_;
  }
  if (removed_ || start >= drain_deadline_) awake_ = false;
}

Frame Insert::gap_frames() const {
  const double seconds = effect_->longest_gap().count();
  return seconds > 0 ? static_cast<Frame>(std::min<double>(seconds, kLongestTailSeconds) * rate_) : 0;
}

void Insert::follow_parameters(Frame start) {
  const bool woke = ran_until_ != start;
  ran_until_ = start + kBlockFrames;
  if (!woke && start >= glides_end_ + kBlockFrames) return;
  for (std::size_t i = 0; i < glides_.size(); ++i) {
    from_[i] = woke ? glides_[i].at(start) : to_[i];
    to_[i] = glides_[i].at(ran_until_);
  }
}

Insert::Outcome Insert::process(Block& block, const Pass& pass, bool sounding) {
  // A compressor has to follow its side chain even while there is nothing to turn down.
  const bool excited = !in_.holds(0, pass.start) && (sounding || (side_ != nullptr && side_->is_sounding(pass.start)));
  awake_ = awake_ || excited;
  if (awake_) wind_down(pass.start);
  if (awake_) return run(block, pass, sounding, excited);
  ran_until_ = -1;
  last_ = {};
  return sounding ? Outcome::kSounding : Outcome::kSilent;
}

Insert::Outcome Insert::run(Block& block, const Pass& pass, bool sounding, bool excited) {
  const int channels = pass.channels;
  if (!sounding) std::fill_n(block.begin(), channels, Row{});
  Block dry;
  std::copy_n(block.begin(), channels, dry.begin());
  const bool open = in_.holds(1, pass.start) && out_.holds(1, pass.start);
  const Row* const in = open ? nullptr : &in_.gains(pass.start);
  for (int c = 0; !open && c < channels; ++c) {
    for (int i = 0; i < kBlockFrames; ++i) block[c][i] *= (*in)[i];
  }

  follow_parameters(pass.start);
  effect_->process({.samples = block.front().data(),
                    .channels = channels,
                    .from = from_,
                    .to = to_,
                    .side = side_ != nullptr ? side_->samples(pass.start) : nullptr,
                    .frame = pass.start,
                    .bpm = pass.bpm});
  const float peak = peak_of(block.front().data(), channels * kBlockFrames);
  if (!(peak < kRunaway)) [[unlikely]] {
    give_up(block, dry, channels);
    return Outcome::kFaulted;
  }

  if (!open) {
    const Row& out = out_.gains(pass.start);
    for (int c = 0; c < channels; ++c) {
      for (int i = 0; i < kBlockFrames; ++i) block[c][i] = out[i] * block[c][i] + (1 - (*in)[i] * out[i]) * dry[c][i];
    }
  }
  for (int c = 0; c < channels; ++c) last_[c] = block[c].back();

  loud_ = peak >= kEndOfTail;
  quiet_frames_ = excited || loud_ ? 0 : quiet_frames_ + kBlockFrames;
  if (quiet_frames_ > 0 && quiet_frames_ > gap_frames()) {
    awake_ = false;
    ran_until_ = -1;
  }
  return peak > 0 || (sounding && !open) ? Outcome::kSounding : Outcome::kSilent;
}

// What an effect holds after a NaN is not to be trusted, so the bus goes on without it, from where it left off.
void Insert::give_up(Block& block, const Block& dry, int channels) {
  for (int c = 0; c < channels; ++c) {
    const float step = (last_[c] - dry[c][0]) / kBlockFrames;
    for (int i = 0; i < kBlockFrames; ++i) block[c][i] = dry[c][i] + step * static_cast<float>(kBlockFrames - i);
  }
  in_.jump(0);
  out_.jump(0);
  awake_ = false;
  ran_until_ = -1;
  settings_[kEngaged].set(0);
  faulted_ = true;
}

}  // namespace sori

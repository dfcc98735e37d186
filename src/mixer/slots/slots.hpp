#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "mixer/events.hpp"
#include "mixer/slots/row_batch.hpp"
#include "mixer/slots/slot.hpp"

namespace sori {

/// Mixes the voices that are heard, and those that are fading out after losing their place.
class Slots {
 public:
  Slots(const Groups& groups, Feedback& feedback, int rate, std::uint32_t max_heard);

  Frame declick() const { return declick_; }
  std::uint32_t capacity() const { return static_cast<std::uint32_t>(places_.size()); }
  std::uint32_t spare() const { return capacity() - static_cast<std::uint32_t>(used_.size()); }
  const std::vector<Slot*>& used() const { return used_; }
  /// Null if it has none.
  Slot* of(const Playback& voice) { return voice.slot != kNoIndex ? &slots_[voice.slot] : nullptr; }
  Router& router() { return router_; }
  /// Whether any sound has taken a new way in this block, before `now`.
  bool anything_began(Frame now) const { return first_onset_ < now; }

  // slots.cpp: which voices hold a slot, and what each slot is heading for.

  /// Changes the layout with no ramp, as the output is a new one.
  void set_outputs(int outputs);
  /// Gives the voice a slot, silent until update().
  Slot& acquire(Playback& voice);
  void release(Playback& voice);
  /// Heads for a new hearing over `frames`, or starts with it if that is 0. update() must follow.
  void steer(Slot& slot, const Hearing& hearing, Frame frames) const;
  /// Heads for the voice's filter frequencies.
  void retune(Slot& slot, Frame frames) const;
  /// Brings a voice's slot, if it has one, in line with its settings over `blend` frames, and gives the slot up once
  /// it is silent. `corner` is where the first of its ramps ends. Returns the frame on which to call it again.
  Frame update(Playback& voice, bool heard, Frame corner, Frame blend);

  // heads.cpp: playheads, and the audio that they need.

  /// Clip frames per engine frame.
  std::uint64_t step_at(const Playback& voice, Frame frame) const;
  /// The most that it can be for this many frames. Unless its pitch glides, that holds until it is next changed.
  std::uint64_t fastest_step(const Playback& voice, Frame frames = kBlockFrames) const;
  bool is_gliding(const Playback& voice) const;
  /// Leaves the voice's playhead to fade out, for a seek.
  void hand_over(Playback& voice, Frame fade);
  /// When the last playhead that a seek left behind falls silent.
  Frame tails_end(const Playback& voice) const;
  /// Tells a voice's feed what it will read, and returns whether it can play a block and still fade out.
  bool supply(const Playback& voice) const;

  // render.cpp: the mixing itself.

  void begin_block(Frame start);
  /// Moves a voice on to `until` in this block, mixing it if it has a slot. None of its ramps may end before that.
  void advance(Playback& voice, Frame until) {
    if (voice.at != until) advance_now(voice, until);
  }
  /// Mixes what is left of the block.
  void end_block();

 private:
  using WantedGains = std::array<ChannelGains, kMaxWires>;

  const Ramp& doppler_of(const Playback& voice) const;
  bool glides_straight(const Playback& voice, float pitch) const;
  std::int64_t doppler_glide(const Playback& voice, float pitch) const;
  void rewire(Slot& slot, Frame frame, WantedGains& wanted);
  void retarget(Slot& slot, Frame blend);
  void fade_head(Slot& slot);

  Sweep sweep_to(const Playback& voice, Frame until) const;
  void advance_now(Playback& voice, Frame until);
  template <bool kCruising>
  void render(Slot& slot, Frame until);
  void read_heads(Slot& slot, const Sweep& sweep, Frame until, Row* rows);
  void filter(Slot& slot, int first, int frames, Row* rows);

  Feedback& feedback_;
  int rate_;
  Frame declick_;
  Router router_;
  SourceReader reader_{feedback_};
  RowBatch batch_;
  std::vector<Slot> slots_;
  std::vector<Slot*> used_;
  std::vector<Slot*> free_;
  // Where each slot is in used_.
  std::vector<std::uint32_t> places_;
  Frame block_start_ = 0;
  Frame first_onset_ = kNever;
};

}  // namespace sori

#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "mixer/events.hpp"
#include "mixer/playback.hpp"
#include "mixer/row_batch.hpp"
#include "mixer/source_reader.hpp"
#include "mixer/speaker_map.hpp"

namespace sori {

/// What a voice needs only while it is mixed.
struct alignas(64) Slot {
  /// A playhead that a seek has left behind, fading out.
  struct Tail {
    Playhead head;
    Ramp fade{0};
  };
  using Matrix = std::array<ChannelGains, kMaxChannels>;

  Playback* voice = nullptr;
  const SincTable* table = nullptr;
  Window window;
  int channels = 0;
  /// No gain or pitch is moving and there is one playhead.
  bool steady = false;
  bool heard = false;
  Frame blend_end = 0;

  /// What the voice's settings ask for, at the frame that the voice is at.
  alignas(64) Matrix gains{};
  /// When `gains` jump, the difference goes here and runs down to zero by `blend_end`. That is what keeps every sudden
  /// change from clicking, while a voice that has not sounded yet gets the new value at once.
  Matrix offsets{};

  /// Brings the playhead in after a seek, and takes it out while its stream is starved.
  Ramp head_fade;
  Frame head_fade_in = 0;
  Frame silent_since = kNever;
  std::array<Tail, 3> tails;
};

/// Mixes the voices that are heard, and those that are fading out after losing their place.
class Slots {
 public:
  Slots(const Groups& groups, Feedback& feedback, int rate, std::uint32_t max_heard);

  Frame declick() const { return declick_; }
  std::uint32_t capacity() const { return static_cast<std::uint32_t>(slots_.size()); }
  std::uint32_t spare() const { return capacity() - static_cast<std::uint32_t>(used_.size()); }
  const std::vector<Slot*>& used() const { return used_; }

  /// Changes the layout with no ramp, as the output is a new one.
  void set_outputs(int outputs);

  void begin_block(Frame start, Block& out);
  /// Moves a voice on to `until` in this block, mixing it if it has a slot. None of its ramps may end before that.
  void advance(Playback& voice, Frame until);
  /// Mixes what is left of the block.
  void end_block();

  /// Brings a voice's slot in line with its settings, taking or giving up one as needed. `settled` says that none of
  /// its ramps is moving. Returns the frame on which it must be called again.
  Frame update(Playback& voice, bool heard, bool settled);
  /// Leaves the voice's playhead to fade out, for a seek.
  void hand_over(Playback& voice, Frame fade);
  /// When the last playhead that a seek left behind falls silent.
  Frame tails_end(const Playback& voice) const;
  void release(Playback& voice);

  /// Tells a voice's feed what it will read, and returns whether it can play a block and still fade out.
  bool supply(const Playback& voice) const;

 private:
  void acquire(Playback& voice);
  void route(const Slot& slot, Frame frame, Slot::Matrix& out) const;
  void retarget(Slot& slot);
  void fade_head(Slot& slot);
  void render(Slot& slot, Frame until);
  void render_head(Slot& slot, const Playhead& head, const Ramp& fade, const Sweep& sweep, Frame until,
                   const Slot::Matrix& gains, const Slot::Matrix& slopes);

  const Groups& groups_;
  Feedback& feedback_;
  int rate_;
  Frame declick_;
  SpeakerMap speakers_;
  SourceReader reader_;
  RowBatch batch_;
  std::vector<Slot> slots_;
  std::vector<Slot*> used_;
  std::vector<Slot*> free_;
  // Where each slot is in used_.
  std::vector<std::uint32_t> places_;
  Frame block_start_ = 0;
};

}  // namespace sori

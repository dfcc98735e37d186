#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <vector>

#include "effects/glide.hpp"
#include "effects/setting.hpp"
#include "effects/side_chain.hpp"
#include "sori/effect.hpp"

namespace sori {

/// One effect in its place on a bus: its parameters' fades, its bypass, and its sleep. It starts bypassed.
///
/// With valves `in` before the effect and `out` after it, the bus becomes out·effect(in·x) + (1 − in·out)·x. Closing
/// `in` lets a tail ring out, closing `out` is a plain crossfade, and no mixture of the two can jump.
class Insert {
 public:
  /// What an order can change. The effect's parameters follow these two.
  enum Control : std::uint32_t { kEngaged, kRemoved, kFirstParameter };

  /// What all the inserts of a bus share for one block.
  struct Pass {
    int channels;
    Frame start;
    float bpm;
  };

  /// The effect is prepared already. `side` may be null.
  Insert(std::unique_ptr<Effect> effect, int rate, const SideChain* side);

  // Callers, one at a time.

  std::span<const Parameter> parameters() const { return effect_->parameters(); }
  Setting& setting(std::uint32_t control) { return settings_[control]; }
  /// Whether it has been bypassed since the last call, for making something that was not sound.
  bool take_fault() { return faulted_.exchange(false); }

  // Audio thread.

  /// `at_rest` says that the bus is silent, so that a change need not be smoothed.
  void obey(std::uint32_t control, double message, Frame fade, Frame now, bool at_rest);

  enum class Outcome { kSilent, kSounding, kFaulted };
  /// As BusProcessor::process.
  Outcome process(Block& block, const Pass& pass, bool sounding);

  bool is_awake() const { return awake_; }
  /// Whether the effect's last block was above the level at which a tail has ended.
  bool is_loud() const { return awake_ && loud_; }
  bool is_removed() const { return removed_; }
  /// Whether it can have no more effect on the bus from `frame` on, unless it is engaged.
  bool is_out(Frame frame) const { return !awake_ && (in_.holds(0, frame) || out_.holds(0, frame)); }

 private:
  void engage(Frame fade, Frame now);
  void disengage(Frame fade, Frame now);
  void wind_down(Frame start);
  void follow_parameters(Frame start);
  Outcome run(Block& block, const Pass& pass, bool sounding, bool excited);
  void give_up(Block& block, const Block& dry, int channels);
  Frame gap_frames() const;

  Valve in_;
  Valve out_;
  std::unique_ptr<Effect> effect_;
  const SideChain* side_;
  int rate_;
  Frame declick_;
  std::vector<Setting> settings_;
  std::vector<Glide> glides_;
  std::vector<float> from_;
  std::vector<float> to_;
  /// Each channel's last sample out.
  std::array<float, kMaxChannels> last_{};
  Frame glides_end_ = 0;
  /// The end of the last block that the effect ran on.
  Frame ran_until_ = -1;
  Frame quiet_frames_ = 0;
  Frame tail_deadline_ = kNever;
  Frame drain_deadline_ = 0;
  bool awake_ = false;
  bool loud_ = false;
  bool removed_ = false;
  std::atomic<bool> faulted_{false};
};

}  // namespace sori

#pragma once

#include <algorithm>
#include <cmath>

#include "dsp/gains.hpp"

namespace sori::fx {

/// Follows a setting that cannot glide without bending the pitch, such as a delay's length, by crossfading from what
/// the old one gives to what the new one gives. One crossfade ends, and any rest after it, before the next begins.
template <class Setting>
class Changeover {
 public:
  /// Takes up `setting` at once.
  void reset(const Setting& setting, float fade_frames, float rest_frames = 0) {
    old_ = next_ = setting;
    fade_blocks_ = static_cast<int>(std::ceil(fade_frames / kBlockFrames));
    period_ = fade_blocks_ + static_cast<int>(rest_frames / kBlockFrames);
    block_ = period_;
  }

  /// Moves on by a block. Returns whether a crossfade begins with it.
  bool follow(const Setting& wanted) {
    block_ = std::min(block_ + 1, period_);
    if (block_ == fade_blocks_) old_ = next_;
    if (block_ < period_ || wanted == next_) return false;
    next_ = wanted;
    block_ = 0;
    return true;
  }

  /// The two are the same between crossfades.
  const Setting& old() const { return old_; }
  const Setting& next() const { return next_; }
  /// How much of next() is heard in this block.
  Slope share() const { return {share_at(block_), share_at(block_ + 1)}; }

 private:
  float share_at(int block) const {
    return std::min(1.0F, static_cast<float>(block) / static_cast<float>(fade_blocks_));
  }

  Setting old_{};
  Setting next_{};
  int fade_blocks_ = 1;
  int period_ = 1;
  int block_ = 1;
};

}  // namespace sori::fx

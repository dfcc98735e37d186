#pragma once

#include <algorithm>
#include <cmath>

#include "base/ramp.hpp"
#include "sori/effect.hpp"

namespace sori {

/// One parameter of an effect on its way to a value. Effects see values at the edges of blocks only.
class Glide {
 public:
  explicit Glide(const Parameter& parameter)
      : min_(parameter.min), max_(parameter.max), logarithmic_(parameter.logarithmic) {
    jump(parameter.initial);
  }

  void jump(float value) {
    target_ = value;
    ramp_ = Ramp(scaled(value));
  }

  void go(Frame begin, Frame end, float value) {
    target_ = value;
    begin_ = begin;
    ramp_.go(begin, scaled(value), end - begin);
  }

  float at(Frame frame) const {
    if (frame >= ramp_.end) return target_;
    const float value = ramp_.at(std::max(frame, begin_));
    return std::clamp(logarithmic_ ? std::exp(value) : value, min_, max_);
  }

 private:
  float scaled(float value) const { return logarithmic_ ? std::log(value) : value; }

  Ramp ramp_;
  Frame begin_ = 0;
  float target_ = 0;
  float min_;
  float max_;
  bool logarithmic_;
};

/// A gain between 0 and 1 that may turn on any frame, and is read a block at a time.
class Valve {
 public:
  void jump(float gain) {
    ramp_ = Ramp(gain);
    written_ = 0;
  }

  void go(Frame now, float gain, Frame length) {
    if (holds(gain, now)) return;
    write(now - now % kBlockFrames, now);
    ramp_.go(now, gain, length);
  }

  float target() const { return ramp_.target; }
  /// Whether it stays at this gain from `frame` on.
  bool holds(float gain, Frame frame) const { return ramp_.target == gain && ramp_.end <= frame; }

  const Row& gains(Frame start) {
    write(start, start + kBlockFrames);
    return gains_;
  }

 private:
  // A ramp forgets its past when it turns, so the part of the block before a turn is written down first.
  void write(Frame start, Frame until) {
    const Frame first = std::max(written_, start);
    if (ramp_.end <= first) {
      std::fill(gains_.begin() + (first - start), gains_.begin() + (until - start), ramp_.target);
    } else {
      for (Frame frame = first; frame < until; ++frame) gains_[frame - start] = ramp_.at(frame);
    }
    written_ = until;
  }

  Row gains_{};
  Ramp ramp_{0};
  Frame written_ = 0;
};

}  // namespace sori

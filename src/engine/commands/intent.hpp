#pragma once

#include <cstdint>

#include "mixer/command.hpp"

namespace sori {

/// A command's number in the mixer's queue. One that is not queued yet has a number above all that are.
using Sequence = std::uint64_t;
inline constexpr Sequence kUnsent = Sequence{1} << 62;

/// What the callers have asked of a voice or a group. Getters read this, so they need not wait for the mixer.
struct Intent {
  float volume = 1;
  bool muted = false;
  bool paused = false;
  /// The last stop without a fade, and the last seek. Once the mixer has applied one, the voice's history shows it.
  Sequence stopped = 0;
  Sequence sought = 0;
  double seek_to = 0;

  /// Takes on the order's value.
  void apply(const Order& order);
  /// Notes where the order is in the queue, if it is one of these.
  static bool is_stamped(const Order& order) {
    return (order.verb == Verb::kStop && order.fade == 0) || order.verb == Verb::kUnload || order.verb == Verb::kSeek;
  }
  void stamp(const Order& order, Sequence sequence);
};

}  // namespace sori

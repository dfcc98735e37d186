#pragma once

#include <algorithm>
#include <atomic>

#include "base/block.hpp"

namespace sori {

/// A copy of a bus's latest block, for the effects of other buses that listen to it.
class SideChain {
 public:
  /// Callers count the effects that listen. With none, nothing is copied.
  std::atomic<int> listeners{0};

  // Audio thread.

  void keep(const Block* block, int channels, Frame start) {
    if (block == nullptr || listeners.load(std::memory_order_relaxed) == 0) return;
    std::copy_n(block->begin(), channels, block_.begin());
    start_ = start;
  }

  bool is_sounding(Frame start) const { return start_ == start; }
  const float* samples(Frame start) const { return (is_sounding(start) ? block_ : kSilence).front().data(); }

 private:
  static constexpr Block kSilence{};

  Block block_{};
  Frame start_ = -1;
};

}  // namespace sori

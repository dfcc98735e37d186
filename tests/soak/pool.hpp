#pragma once

#include <array>
#include <atomic>
#include <bit>

#include "dice.hpp"

namespace sori::soak {

/// The handles that the threads share, alive or stale. It orders nothing between them, since that would hide the
/// engine's races from ThreadSanitizer.
template <class Thing, std::size_t Size>
class Pool {
 public:
  /// Returns the one that it replaces.
  Thing put(Dice& dice, Thing thing) {
    return std::bit_cast<Thing>(places_[dice.below(Size)].exchange(std::bit_cast<std::uint64_t>(thing), kRelaxed));
  }

  /// Now and then it is empty, or one that no engine made.
  Thing pick(Dice& dice) const {
    if (dice.one_in(60)) return {dice.any({0U, 3U, 70'000U, ~0U}), dice.any({0U, 0xDEAD'BEEFU})};
    return std::bit_cast<Thing>(places_[dice.below(Size)].load(kRelaxed));
  }

 private:
  static constexpr auto kRelaxed = std::memory_order_relaxed;

  std::array<std::atomic<std::uint64_t>, Size> places_{};
};

}  // namespace sori::soak

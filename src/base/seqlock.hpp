#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <cstring>
#include <type_traits>

namespace sori {

/// A value that one thread publishes without ever waiting, and that any thread reads whole.
template <class T>
class Seqlock {
  static_assert(std::is_trivially_copyable_v<T> && sizeof(T) % sizeof(std::uint64_t) == 0);

 public:
  void store(const T& value) {
    const std::uint64_t version = version_.load(std::memory_order_relaxed);
    version_.store(version + 1, std::memory_order_relaxed);
#pragma GCC unroll 16
    for (std::size_t i = 0; i < kWords; ++i) {
      std::uint64_t word = 0;
      std::memcpy(&word, reinterpret_cast<const char*>(&value) + i * sizeof(word), sizeof(word));
      words_[i].store(word, std::memory_order_release);
    }
    version_.store(version + 2, std::memory_order_release);
  }

  /// All zero bits until the first store.
  T load() const {
    T value;
    for (;;) {
      const std::uint64_t version = version_.load(std::memory_order_acquire);
      // Straight into the result: a wide copy of words that were just stored one by one stalls the processor.
#pragma GCC unroll 16
      for (std::size_t i = 0; i < kWords; ++i) {
        const std::uint64_t word = words_[i].load(std::memory_order_acquire);
        std::memcpy(reinterpret_cast<char*>(&value) + i * sizeof(word), &word, sizeof(word));
      }
      if (version % 2 == 0 && version_.load(std::memory_order_relaxed) == version) return value;
    }
  }

 private:
  static constexpr std::size_t kWords = sizeof(T) / sizeof(std::uint64_t);

  std::atomic<std::uint64_t> version_{0};
  std::array<std::atomic<std::uint64_t>, kWords> words_{};
};

}  // namespace sori

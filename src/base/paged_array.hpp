#pragma once

#include <hwy/cache_control.h>

#include <array>
#include <atomic>
#include <cstdint>
#include <memory>
#include <vector>

namespace sori {

/// An index that names nothing.
inline constexpr std::uint32_t kNoIndex = 0xFFFF'FFFF;

/// An array that one thread can grow while others use it, because nothing in it ever moves.
template <class T>
class PagedArray {
 public:
  explicit PagedArray(std::size_t max_size) : pages_(max_size / kPageSize + 1) {}

  /// One thread at a time, and never the audio thread.
  void grow_to(std::uint32_t wanted) {
    for (std::uint32_t have = size(); have < wanted; have += kPageSize) {
      pages_[have / kPageSize] = std::make_unique<Page>();
      size_.store(have + kPageSize, std::memory_order_release);
    }
  }

  std::uint32_t size() const { return size_.load(std::memory_order_acquire); }
  T& operator[](std::uint32_t index) { return (*pages_[index / kPageSize])[index % kPageSize]; }
  const T& operator[](std::uint32_t index) const { return (*pages_[index / kPageSize])[index % kPageSize]; }

  /// Starts to fetch an element from memory. One on another page than `index` is left alone.
  void prefetch_after(std::uint32_t index, std::uint32_t distance) const {
    if (index % kPageSize + distance >= kPageSize) return;
    const auto* const bytes = reinterpret_cast<const char*>(&(*this)[index] + distance);
    for (std::size_t offset = 0; offset < sizeof(T); offset += 64) hwy::Prefetch(bytes + offset);
  }

 private:
  static constexpr std::uint32_t kPageSize = 256;
  using Page = std::array<T, kPageSize>;

  std::vector<std::unique_ptr<Page>> pages_;
  std::atomic<std::uint32_t> size_{0};
};

}  // namespace sori

#pragma once

#include <atomic>
#include <cstddef>
#include <memory>
#include <memory_resource>

#include "sori/result.hpp"

namespace sori {

class CountedMemory;

struct BufferReturn {
  CountedMemory* memory = nullptr;
  std::size_t bytes = 0;

  void operator()(std::byte* data) const;
};

/// Uninitialised bytes, which go back to where they came from.
using Buffer = std::unique_ptr<std::byte, BufferReturn>;

inline std::size_t size_of(const Buffer& buffer) { return buffer ? buffer.get_deleter().bytes : 0; }

/// Hands out buffers from the game's memory resource, and knows how much is out. Any thread.
class CountedMemory {
 public:
  /// Null means the default resource.
  explicit CountedMemory(std::pmr::memory_resource* resource);

  /// An error gives the cause alone.
  Result<Buffer> allocate(std::size_t bytes);

  std::size_t bytes() const { return bytes_.load(std::memory_order_relaxed); }

 private:
  friend BufferReturn;

  std::pmr::memory_resource* resource_;
  std::atomic<std::size_t> bytes_{0};
};

}  // namespace sori

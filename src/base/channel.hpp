#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <memory>
#include <vector>

namespace sori {

/// A queue from one thread to another, in which a run of items can be made visible at once. The reader never waits,
/// allocates or frees, and the writer allocates only if it chooses to. Items are numbered from 1.
template <class T>
class Channel {
 public:
  explicit Channel(std::size_t capacity) {
    writing_ = reading_ = chunks_.emplace_back(std::make_unique<Chunk>()).get();
    writing_->next = writing_;
    for (std::size_t have = 0; have < capacity; have += kChunkSize) add_chunk();
  }

  // The writer.

  bool is_full() const { return pushed_ % kChunkSize == kChunkSize - 1 && writing_->next->last > taken(); }
  /// Grows if it is full. Returns the item's number.
  std::uint64_t push(const T& item) {
    std::construct_at(draft(), item);
    return push_draft();
  }
  /// The same in two steps, for an item that is made where it will lie.
  T* draft() { return &writing_->items[pushed_ % kChunkSize].value; }
  std::uint64_t push_draft() {
    if (is_full()) [[unlikely]]
      add_chunk();
    if (++pushed_ % kChunkSize == 0) {
      writing_->last = pushed_;
      writing_ = writing_->next;
    }
    return pushed_;
  }
  /// Grows now, so that this many more pushes will not. The chunks being read and written may be partly unused.
  void reserve(std::size_t count) {
    while (chunks_.size() * kChunkSize < backlog() + count + 2 * kChunkSize) add_chunk();
  }
  void publish() { published_.store(pushed_, std::memory_order_release); }
  std::uint64_t backlog() const { return pushed_ - taken(); }

  // Any thread.

  std::uint64_t published() const { return published_.load(std::memory_order_acquire); }
  std::uint64_t taken() const { return taken_.load(std::memory_order_acquire); }

  // The reader. `end` is what published() has given.

  /// Visits the items up to that number, and leaves them where they lie until they are drained.
  template <class Visit>
  void peek(std::uint64_t end, Visit&& visit) const {
    const Chunk* chunk = reading_;
    for (std::uint64_t done = taken(); done < end;) {
      visit(chunk->items[done % kChunkSize].value);
      if (++done % kChunkSize == 0) chunk = chunk->next;
    }
  }
  /// Calls `take(item, number)` for each of them.
  template <class Take>
  void drain(std::uint64_t end, Take&& take) {
    for (std::uint64_t done = taken(); done < end;) {
      const T& item = reading_->items[done % kChunkSize].value;
      take(item, ++done);
      if (done % kChunkSize == 0) reading_ = reading_->next;
    }
    taken_.store(end, std::memory_order_release);
  }
  template <class Take>
  void drain(Take&& take) {
    drain(published(), take);
  }

 private:
  static constexpr std::size_t kChunkSize = 256;

  // The chunks form a ring, and a new one goes in just after the one being written.
  struct Chunk {
    union Item {
      std::byte unset{};
      T value;
      Item() {}
    };
    std::array<Item, kChunkSize> items;
    Chunk* next = nullptr;
    // The number of its last item, once it has been filled.
    std::uint64_t last = 0;
  };

  void add_chunk() {
    Chunk* const chunk = chunks_.emplace_back(std::make_unique<Chunk>()).get();
    chunk->next = writing_->next;
    writing_->next = chunk;
  }

  std::vector<std::unique_ptr<Chunk>> chunks_;
  Chunk* writing_;
  std::uint64_t pushed_ = 0;
  std::atomic<std::uint64_t> published_{0};
  alignas(64) std::atomic<std::uint64_t> taken_{0};
  Chunk* reading_;
};

}  // namespace sori

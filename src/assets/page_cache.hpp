#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <optional>
#include <vector>

#include "assets/buffer.hpp"
#include "assets/page_plan.hpp"

namespace sori {

/// One voice's pages, shared without locks between its reader (the audio thread) and one filler at a time.
///
/// The reader alone says which page a slot is for. The filler alone owns the buffers, and touches one only while its
/// slot is not ready. A page is known by its place in the clip, so one that arrives late is never the wrong audio.
class PageCache {
 public:
  struct Request {
    int slot;
    std::uint32_t page;
    float due_seconds;
  };

  // The reader

  /// Lets go of the pages that are not in the plan, and requests those that are missing. It uses the plan up.
  void follow(PagePlan& plan);
  /// The page's samples, or null if it has not arrived.
  const std::byte* find(std::uint32_t page) const;

  // The filler

  /// Where to decode a request to. It also frees the buffers of slots that are no longer used.
  Result<std::byte*> buffer_for(const Request& request, std::size_t bytes, CountedMemory& memory);
  /// Hands the page to the reader, unless it has changed its mind.
  void deliver(const Request& request);
  /// Frees everything. The reader must be kept out meanwhile.
  void clear();

  // Any thread

  std::optional<Request> most_urgent() const;
  std::optional<Request> request_for(std::uint32_t page) const;

 private:
  // A slot's word is 0 while it is free, and otherwise its page and one of these.
  static constexpr std::uint32_t kRequested = 1;
  static constexpr std::uint32_t kReady = 2;
  static constexpr std::uint32_t word_of(std::uint32_t page, std::uint32_t state) { return page << 2 | state; }

  struct Slot {
    std::atomic<std::uint32_t> word{0};
    std::atomic<float> due_seconds{0};
    const std::byte* samples = nullptr;
  };

  int slot_with(std::uint32_t word) const;

  /// No slot from here on has been used.
  std::atomic<int> used_{0};
  std::array<Slot, kMaxPages> slots_;
  std::vector<Buffer> buffers_;
};

}  // namespace sori

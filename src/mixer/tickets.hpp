#pragma once

#include <atomic>
#include <cstdint>

#include "base/paged_array.hpp"
#include "sori/handles.hpp"

namespace sori {

/// Settles the race between a timed command and its cancellation: whichever comes first wins, for all of a batch.
class Tickets {
 public:
  explicit Tickets(std::size_t max_size) : states_(max_size) {}

  // Callers, one at a time.
  void arm(Ticket ticket);
  bool cancel(Ticket ticket);

  // Audio thread. An empty ticket always fires.
  bool fire(Ticket ticket);
  bool is_cancelled(Ticket ticket) const;

 private:
  static std::uint64_t armed(Ticket ticket) { return std::uint64_t{ticket.generation} << 1; }

  // The generation, and below it a bit for having fired.
  PagedArray<std::atomic<std::uint64_t>> states_;
};

}  // namespace sori

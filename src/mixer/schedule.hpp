#pragma once

#include <atomic>
#include <cstdint>
#include <optional>
#include <vector>

#include "base/paged_array.hpp"
#include "mixer/command.hpp"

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

/// The orders that wait for their frame. Those for one frame come out in the order that they went in.
class Schedule {
 public:
  /// Callers keep the orders that are not cancelled to `limit`.
  explicit Schedule(std::size_t limit);

  Tickets& tickets() { return tickets_; }

  void push(const Order& order);
  Frame first_frame() const { return heap_.empty() ? kNever : heap_.front().order.at; }
  /// Drops cancelled orders from the front, until the first is not before `end` or can no longer be cancelled.
  void commit_first(Frame end) {
    while (first_frame() < end && !tickets_.fire(heap_.front().order.ticket)) pop();
  }
  /// Nothing if the first was cancelled.
  std::optional<Order> pop();

 private:
  struct Entry {
    Order order;
    std::uint64_t serial;

    bool operator<(const Entry& other) const {
      return order.at != other.order.at ? order.at > other.order.at : serial > other.serial;
    }
  };

  Tickets tickets_;
  std::vector<Entry> heap_;
  std::uint64_t pushed_ = 0;
};

}  // namespace sori

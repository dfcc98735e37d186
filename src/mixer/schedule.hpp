#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "mixer/command.hpp"
#include "mixer/tickets.hpp"

namespace sori {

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

#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <vector>

#include "base/generation.hpp"
#include "engine/commands/intent.hpp"
#include "mixer/schedule.hpp"

namespace sori {

/// The callers' side of timed commands: their tickets, their number, and what they will change when their frame comes.
class TicketBook {
 public:
  TicketBook(Tickets& tickets, std::size_t limit) : tickets_(tickets), limit_(limit) {}

  std::size_t orders() const { return orders_; }
  bool is_full() const { return orders_ >= limit_ || by_frame_.size() >= limit_; }
  bool has_room_in(Ticket ticket) const { return orders_ < limit_ && is_open(ticket); }
  bool is_open(Ticket ticket) const;
  /// Nothing can be retired before this.
  Frame first_frame() const { return by_frame_.empty() ? kNever : by_frame_.begin()->first; }

  /// A ticket for frame `at`. It cannot come due until done() has been called once for it, and once for each add().
  Ticket open(Frame at);
  /// Of the order, it keeps the verb, the target, the value and `other`.
  void add(const Order& order);
  void done(Ticket ticket, Sequence sequence = 0);

  /// Returns the orders that will now never happen. `cancelled` is false if it was too late.
  struct Cancellation {
    bool cancelled = false;
    std::vector<Order> orders;
  };
  Cancellation cancel(Ticket ticket);

  /// The tickets that are complete, and that have nothing but orders of which `is_moot` holds.
  std::vector<Ticket> find_moot(const std::function<bool(const Order&)>& is_moot) const;

  /// Passes on and forgets the orders that the mixer has carried out.
  void retire(Sequence applied, Frame delivered, const std::function<void(const Order&)>& happened);

 private:
  using ByFrame = std::multimap<Frame, std::uint32_t>;
  struct Record {
    std::uint32_t generation = 0;
    int unsent = 0;
    Sequence last = 0;
    ByFrame::iterator place;
    std::vector<Order> orders;
    /// Once it is closed, what `place` was. The next ticket has that, and the room for an order, without allocating.
    ByFrame::node_type spare;
  };

  void close(std::uint32_t index);

  Tickets& tickets_;
  std::size_t limit_;
  std::size_t orders_ = 0;
  std::vector<Record> records_;
  std::vector<std::uint32_t> free_;
  ByFrame by_frame_;
  Generations generations_;
};

}  // namespace sori

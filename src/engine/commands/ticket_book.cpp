#include "engine/commands/ticket_book.hpp"

#include <algorithm>
#include <utility>

namespace sori {

bool TicketBook::is_open(Ticket ticket) const {
  return ticket && ticket.index < records_.size() && records_[ticket.index].generation == ticket.generation;
}

Ticket TicketBook::open(Frame at) {
  if (free_.empty()) {
    free_.push_back(static_cast<std::uint32_t>(records_.size()));
    records_.emplace_back();
  }
  const Ticket ticket{free_.back(), generations_.next()};
  free_.pop_back();
  records_[ticket.index] = {ticket.generation, 1, 0, by_frame_.emplace_hint(by_frame_.end(), at, ticket.index)};
  tickets_.arm(ticket);
  return ticket;
}

void TicketBook::add(const Order& order) {
  Record& record = records_[order.ticket.index];
  record.orders.push_back(order);
  ++record.unsent;
  ++orders_;
}

void TicketBook::done(Ticket ticket, Sequence sequence) {
  if (!is_open(ticket)) return;
  Record& record = records_[ticket.index];
  --record.unsent;
  record.last = std::max(record.last, sequence);
}

std::vector<Order> TicketBook::close(std::uint32_t index) {
  Record& record = records_[index];
  record.generation = 0;
  orders_ -= record.orders.size();
  by_frame_.erase(record.place);
  free_.push_back(index);
  return std::exchange(record.orders, {});
}

TicketBook::Cancellation TicketBook::cancel(Ticket ticket) {
  if (!is_open(ticket) || !tickets_.cancel(ticket)) return {};
  return {true, close(ticket.index)};
}

std::vector<Ticket> TicketBook::find_moot(const std::function<bool(const Order&)>& is_moot) const {
  std::vector<Ticket> found;
  for (std::uint32_t index = 0; index < records_.size(); ++index) {
    const Record& record = records_[index];
    if (record.generation != 0 && record.unsent == 0 && std::ranges::all_of(record.orders, is_moot))
      found.push_back({index, record.generation});
  }
  return found;
}

void TicketBook::retire(Sequence applied, Frame delivered, const std::function<void(const Order&)>& happened) {
  // Nothing has happened before the first frame is out, and a flood of commands for frame 0 is not scanned each time.
  if (delivered == 0) return;
  for (auto next = by_frame_.begin(); next != by_frame_.end() && next->first <= delivered;) {
    const std::uint32_t index = (next++)->second;
    if (records_[index].unsent > 0) continue;
    if (records_[index].last > applied) return;
    for (const Order& order : close(index)) happened(order);
  }
}

}  // namespace sori

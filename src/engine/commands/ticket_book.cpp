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
  Record& record = records_[ticket.index];
  if (record.spare) record.spare.key() = at;
  record.place = record.spare ? by_frame_.insert(by_frame_.end(), std::move(record.spare))
                              : by_frame_.emplace_hint(by_frame_.end(), at, ticket.index);
  record.generation = ticket.generation;
  record.unsent = 1;
  record.last = 0;
  tickets_.arm(ticket);
  return ticket;
}

void TicketBook::add(const Order& order) {
  Record& record = records_[order.ticket.index];
  // Field by field, since a copy of what was just filled in stalls the processor.
  Order& kept = record.orders.emplace_back();
  kept.verb = order.verb;
  kept.target = order.target;
  kept.value = order.value;
  kept.other = order.other;
  ++record.unsent;
  ++orders_;
}

void TicketBook::done(Ticket ticket, Sequence sequence) {
  if (!is_open(ticket)) return;
  Record& record = records_[ticket.index];
  --record.unsent;
  record.last = std::max(record.last, sequence);
}

void TicketBook::close(std::uint32_t index) {
  Record& record = records_[index];
  record.generation = 0;
  orders_ -= record.orders.size();
  record.spare = by_frame_.extract(record.place);
  record.orders.clear();
  if (record.orders.capacity() > 1) record.orders.shrink_to_fit();
  free_.push_back(index);
}

TicketBook::Cancellation TicketBook::cancel(Ticket ticket) {
  if (!is_open(ticket) || !tickets_.cancel(ticket)) return {};
  Cancellation outcome{true, records_[ticket.index].orders};
  close(ticket.index);
  return outcome;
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
    for (const Order& order : records_[index].orders) happened(order);
    close(index);
  }
}

}  // namespace sori

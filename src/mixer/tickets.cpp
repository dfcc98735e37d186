#include "mixer/tickets.hpp"

namespace sori {

void Tickets::arm(Ticket ticket) {
  states_.grow_to(ticket.index + 1);
  states_[ticket.index].store(armed(ticket), std::memory_order_release);
}

bool Tickets::cancel(Ticket ticket) {
  std::uint64_t expected = armed(ticket);
  return states_[ticket.index].compare_exchange_strong(expected, 0);
}

bool Tickets::fire(Ticket ticket) {
  if (!ticket) return true;
  std::uint64_t state = armed(ticket);
  return states_[ticket.index].compare_exchange_strong(state, armed(ticket) | 1) || state == (armed(ticket) | 1);
}

bool Tickets::is_cancelled(Ticket ticket) const { return states_[ticket.index].load() >> 1 != ticket.generation; }

}  // namespace sori

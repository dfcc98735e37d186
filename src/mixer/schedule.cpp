#include "mixer/schedule.hpp"

#include <algorithm>

namespace sori {

// The spare quarter holds cancelled orders, so that clearing them out is rare.
Schedule::Schedule(std::size_t limit) : tickets_(limit) { heap_.reserve(limit + limit / 4 + 1); }

void Schedule::push(const Order& order) {
  if (tickets_.is_cancelled(order.ticket)) return;
  if (heap_.size() == heap_.capacity()) {
    std::erase_if(heap_, [&](const Entry& entry) { return tickets_.is_cancelled(entry.order.ticket); });
    std::make_heap(heap_.begin(), heap_.end());
  }
  heap_.push_back({order, pushed_++});
  std::push_heap(heap_.begin(), heap_.end());
}

std::optional<Order> Schedule::pop() {
  std::pop_heap(heap_.begin(), heap_.end());
  const Order order = heap_.back().order;
  heap_.pop_back();
  if (!tickets_.fire(order.ticket)) return std::nullopt;
  return order;
}

}  // namespace sori

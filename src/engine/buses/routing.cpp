#include "engine/buses/routing.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "engine/core.hpp"

namespace sori {

Routing::Routing(EngineCore& core) : core_(core) { static_cast<void>(make_strip(core.groups.master())); }

Result<> Routing::make_strip(Bus bus) {
  if (core_.groups.find(bus) == nullptr) return fail("the bus is not one of this engine");
  if (nodes_.contains(bus.index)) return {};
  if (nodes_.size() == kMaxStrips) {
    return fail(fmt::format("bus \"{}\": at most {} buses can have effects, meters or sends", core_.groups.name_of(bus),
                            kMaxStrips));
  }
  const Node& node = nodes_[bus.index] = {std::make_unique<Strip>(bus.index, core_.config.rate), bus};
  core_.mixer.push({.order = {.verb = Verb::kMakeStrip, .target = bus}, .strip = node.strip.get()});
  reorder();
  return {};
}

void Routing::set_processor(Bus bus, BusProcessor* processor) {
  core_.dispatcher.send_urgent({.order = {.verb = Verb::kSetProcessor, .target = bus}, .processor = processor});
}

// The buses that take sound straight from this one.
std::vector<std::uint32_t> Routing::next_after(std::uint32_t bus) const {
  std::vector<std::uint32_t> next;
  if (const std::uint32_t parent = core_.groups[bus].parent; parent != kNoIndex) next.push_back(parent);
  if (const auto node = nodes_.find(bus); node != nodes_.end()) {
    for (const auto& [later, reasons] : node->second.later) next.push_back(later);
  }
  return next;
}

bool Routing::find_path(std::uint32_t from, std::uint32_t to, std::vector<std::uint32_t>& path,
                        std::vector<bool>& seen) const {
  seen.resize(std::max<std::size_t>(seen.size(), from + 1));
  if (seen[from]) return false;
  seen[from] = true;
  path.push_back(from);
  if (from == to) return true;
  for (const std::uint32_t next : next_after(from)) {
    if (find_path(next, to, path, seen)) return true;
  }
  path.pop_back();
  return false;
}

Result<> Routing::order_before(Bus first, Bus then) {
  if (core_.groups.find(first) == nullptr || core_.groups.find(then) == nullptr)
    return fail("the bus is not one of this engine");
  std::vector<std::uint32_t> cycle;
  if (std::vector<bool> seen; find_path(then.index, first.index, cycle, seen)) {
    std::string names = fmt::format("\"{}\"", core_.groups.name_of(first));
    for (const std::uint32_t bus : cycle) names += fmt::format(" -> \"{}\"", core_.groups[bus].name);
    return fail("the sound would go round in a cycle: " + names);
  }
  return make_strip(first).and_then([&] { return make_strip(then); }).map([&] {
    if (nodes_[first.index].later[then.index]++ == 0) reorder();
  });
}

void Routing::forget_order(Bus first, Bus then) {
  const auto node = nodes_.find(first.index);
  if (node != nodes_.end() && --node->second.later[then.index] <= 0) node->second.later.erase(then.index);
}

// The longest way from the bus to the output.
int Routing::height_of(std::uint32_t bus, std::unordered_map<std::uint32_t, int>& known) const {
  if (const auto found = known.find(bus); found != known.end()) return found->second;
  int height = 0;
  for (const std::uint32_t next : next_after(bus)) height = std::max(height, height_of(next, known) + 1);
  return known[bus] = height;
}

// The new order reaches the mixer whole, and with the strip that called for it.
void Routing::reorder() {
  const Dispatcher::Burst burst(core_.dispatcher);
  std::unordered_map<std::uint32_t, int> known;
  for (auto& [index, node] : nodes_) {
    const int height = height_of(index, known);
    if (std::exchange(node.height, height) == height) continue;
    core_.mixer.push({{.verb = Verb::kSetHeight, .target = node.bus, .value = static_cast<double>(height)}});
  }
}

Routing::Found Routing::find_send(const Target& from, Bus to) const {
  const std::vector<std::uint32_t>& firsts = first_sends_[from.is_voice ? 1 : 0];
  Found found{from.index < firsts.size() ? firsts[from.index] : kNoIndex, 0};
  for (; found.index != kNoIndex && sends_[found.index].to != to.index; ++found.others)
    found.index = sends_[found.index].next;
  return found;
}

Result<Ticket> Routing::set_send(const Order& order, Bus to) {
  const Found found = find_send(order.target, to);
  return change_send(order, to, found, {static_cast<float>(order.value), level_of(found).held});
}

Result<Ticket> Routing::hold_send(const Order& order, Bus to, std::optional<float> level) {
  const Found found = find_send(order.target, to);
  if (level_of(found).held == level) return Ticket{};
  return change_send(order, to, found, {level_of(found).own, level});
}

Result<> Routing::make_room(const Found& found, Bus to) {
  const bool is_full = found.others == kMaxSends || (first_free_ == kNoIndex && sends_.size() == kMaxLinks);
  if (found.index == kNoIndex && is_full)
    return fail(fmt::format("there can be at most {} sends from one place, and {} in all", kMaxSends, kMaxLinks));
  return make_strip(to);
}

std::uint32_t Routing::add_send(const Target& from, Bus to) {
  std::vector<std::uint32_t>& firsts = first_sends_[from.is_voice ? 1 : 0];
  if (from.index >= firsts.size()) firsts.resize(from.index + 1, kNoIndex);
  if (first_free_ == kNoIndex) {
    core_.mixer.grow_sends(static_cast<std::uint32_t>(sends_.size() + 1));
    sends_.emplace_back();
    first_free_ = static_cast<std::uint32_t>(sends_.size() - 1);
  }
  const std::uint32_t index = std::exchange(first_free_, sends_[first_free_].next);
  sends_[index] = {to.index, std::exchange(firsts[from.index], index)};
  return index;
}

Result<std::uint32_t> Routing::open_send(const Target& voice, Bus to) {
  const Found found = find_send(voice, to);
  return make_room(found, to).map([&] { return found.index != kNoIndex ? found.index : add_send(voice, to); });
}

Result<Ticket> Routing::change_send(const Order& order, Bus to, Found found, const HeldValue& level) {
  const Target& from = order.target;
  const GroupRecord* const group = from.is_voice ? nullptr : core_.groups.find(from);
  if (from.is_voice ? core_.voices.find(from) == nullptr : group == nullptr) return Ticket{};
  if (const Result<> room = make_room(found, to); !room) return fail(room.error());

  const bool is_new = found.index == kNoIndex;
  // A send that is at 0 for good no longer stands in the way of one in the other direction.
  const bool was_ordering = !is_new && sends_[found.index].orders;
  const bool from_bus = group != nullptr && group->kind == Group::Kind::kBus;
  const bool orders = from_bus && (level.own > 0 || level.held > 0.0F ||
                                   (was_ordering && core_.dispatcher.frame_for(order.at) != kNow));
  const Bus bus{from.index, from.generation};
  if (orders && !was_ordering) {
    if (const Result<> ordered = order_before(bus, to); !ordered) return fail(ordered.error());
  }
  if (was_ordering && !orders) forget_order(bus, to);

  const std::uint32_t index = is_new ? add_send(from, to) : found.index;
  SendRecord& send = sends_[index];
  send.orders = orders;
  if (const HeldValue before = std::exchange(send.level, level); level.held && level.held == before.held)
    return Ticket{};
  return core_.dispatcher.send({.verb = Verb::kSetSend,
                                .target = from,
                                .value = level.in_force(),
                                .fade = order.fade,
                                .other = index,
                                .at = order.at,
                                .to = to.index});
}

void Routing::drop_sends(bool is_voice, std::uint32_t index) {
  std::vector<std::uint32_t>& firsts = first_sends_[is_voice ? 1 : 0];
  if (index >= firsts.size()) return;
  for (std::uint32_t send = std::exchange(firsts[index], kNoIndex); send != kNoIndex;)
    send = std::exchange(sends_[send].next, std::exchange(first_free_, send));
}

}  // namespace sori

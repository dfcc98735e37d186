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
  std::unordered_map<std::uint32_t, int> known;
  for (auto& [index, node] : nodes_) {
    const int height = height_of(index, known);
    if (std::exchange(node.height, height) == height) continue;
    core_.mixer.push({{.verb = Verb::kSetHeight, .target = node.bus, .value = static_cast<double>(height)}});
  }
  core_.mixer.publish();
}

HeldValue Routing::level_of(Target from, Bus to) const {
  const auto sends = sends_.find(key_of(from.is_voice, from.index));
  if (sends == sends_.end()) return {};
  const auto send = std::ranges::find(sends->second, to.index, &SendRecord::to);
  return send != sends->second.end() ? send->level : HeldValue();
}

Result<Ticket> Routing::set_send(Order order, Bus to) {
  return change_send(order, to, {static_cast<float>(order.value), level_of(order.target, to).held});
}

Result<Ticket> Routing::hold_send(Order order, Bus to, std::optional<float> level) {
  const HeldValue before = level_of(order.target, to);
  if (before.held == level) return Ticket{};
  return change_send(order, to, {before.own, level});
}

Result<Ticket> Routing::change_send(Order order, Bus to, HeldValue level) {
  const Target from = order.target;
  const GroupRecord* const group = from.is_voice ? nullptr : core_.groups.find(from);
  if (from.is_voice ? core_.voices.find(from) == nullptr : group == nullptr) return Ticket{};
  if (const Result<> made = make_strip(to); !made) return fail(made.error());

  std::vector<SendRecord>& sends = sends_[key_of(from.is_voice, from.index)];
  auto send = std::ranges::find(sends, to.index, &SendRecord::to);
  const bool is_new = send == sends.end();
  if (is_new && (sends.size() == kMaxSends || (free_sends_.empty() && send_count_ == kMaxLinks))) {
    return fail(fmt::format("there can be at most {} sends from one place, and {} in all", kMaxSends, kMaxLinks));
  }
  // A send that is at 0 for good no longer stands in the way of one in the other direction.
  const bool was_ordering = !is_new && send->orders;
  const bool from_bus = group != nullptr && group->kind == Group::Kind::kBus;
  const bool orders = from_bus && (level.own > 0 || level.held > 0.0F ||
                                   (was_ordering && core_.dispatcher.frame_for(order.at) != kNow));
  const Bus bus{from.index, from.generation};
  if (orders && !was_ordering) {
    if (const Result<> ordered = order_before(bus, to); !ordered) return fail(ordered.error());
  }
  if (was_ordering && !orders) forget_order(bus, to);

  if (is_new) {
    if (free_sends_.empty()) free_sends_.push_back(send_count_++);
    core_.mixer.grow_sends(send_count_);
    send = sends.insert(send, {to.index, free_sends_.back(), false});
    free_sends_.pop_back();
    core_.dispatcher.send_urgent(
        {{.verb = Verb::kMakeSend, .target = from, .value = static_cast<double>(to.index), .other = send->index}});
  }
  send->orders = orders;
  if (const HeldValue before = std::exchange(send->level, level); level.held && level.held == before.held)
    return Ticket{};
  order.value = level.in_force();
  order.other = send->index;
  return core_.dispatcher.send({order});
}

void Routing::drop_sends(bool is_voice, std::uint32_t index) {
  if (sends_.empty()) return;
  const auto found = sends_.find(key_of(is_voice, index));
  if (found == sends_.end()) return;
  for (const SendRecord& send : found->second) free_sends_.push_back(send.index);
  sends_.erase(found);
}

}  // namespace sori

#include "engine/buses/effect_book.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/buses/racks.hpp"
#include "engine/calls/admission.hpp"
#include "engine/core.hpp"
#include "engine/music/snapshots.hpp"
#include "engine/recording/recorder.hpp"

namespace sori {

Result<EffectId> EffectBook::add(Bus bus, std::unique_ptr<Effect>& effect, const EffectOptions& options,
                                 const BuiltinEffect* builtin, std::size_t footprint) {
  const Result<Rack*> rack = core_.racks->rack(bus);
  if (!rack) return fail(rack.error());
  const std::vector<EffectRecord*> present = on(bus);
  const auto count = static_cast<int>(present.size());
  const int position = options.position.value_or(count);
  if (count == kMaxEffectsPerBus) {
    return fail(fmt::format("bus \"{}\" has {} effects, which is the most", core_.groups.name_of(bus), count));
  }
  if (position < 0 || position > count) {
    return fail(
        fmt::format("position must be from 0 to {} on bus \"{}\", not {}", count, core_.groups.name_of(bus), position));
  }
  const Result<const SideChain*> side = listen_to(options.side_chain, bus);
  if (!side) return fail(side.error());

  const auto link = std::make_shared<Chain::Link>(std::move(effect), core_.config.rate, *side);
  link->id = free_id();
  EffectRecord& record = records_[link->id];
  record = {{link->id, generations_.next()}, bus, options.side_chain, options.name, link, {}, footprint};
  footprint_ += footprint;
  for (std::uint32_t control = 0; control < Insert::kFirstParameter + link->insert.parameters().size(); ++control) {
    record.controls.push_back({link->insert.setting(control).get()});
  }
  // Those that are ringing out keep their places, ahead of one that takes over their position.
  std::vector<EffectRecord*>& chain = chains_[bus.index];
  const auto place = position == count ? chain.end() : std::ranges::find(chain, present[position]);
  for (auto earlier = chain.begin(); earlier != place; ++earlier) link->after.push_back((*earlier)->link->id);
  chain.insert(place, &record);
  (*rack)->chain.add(*link);
  if (core_.recorder) core_.recorder->effect_added(record, builtin);
  hold_new_effect(core_, record, options.at);
  if (!options.bypassed) order(record, Insert::kEngaged, 1, options.fade, options.at);
  return record.handle;
}

Result<const SideChain*> EffectBook::listen_to(Bus side_chain, Bus bus) {
  if (!side_chain) return nullptr;
  const auto of_side_chain = [](const Error& error) { return fail("side chain: " + error.message); };
  const Result<Rack*> source = core_.racks->rack(side_chain);
  if (!source) return of_side_chain(source.error());
  if (auto ordered = core_.routing.order_before(side_chain, bus); !ordered) return of_side_chain(ordered.error());
  ++(*source)->side.listeners;
  return &(*source)->side;
}

// An id comes round again only after millions of others, so that an order left waiting for its frame finds no one.
std::uint32_t EffectBook::free_id() {
  do {
    last_id_ = (last_id_ + 1) % Chain::kIds;
  } while (records_.contains(last_id_));
  return last_id_;
}

EffectRecord* EffectBook::find(EffectId effect) {
  const auto found = records_.find(effect.index);
  const bool present = found != records_.end() && found->second.handle == effect && !found->second.is_removed();
  return present ? &found->second : nullptr;
}

std::vector<EffectRecord*> EffectBook::on(Bus bus) {
  const auto chain = chains_.find(bus.index);
  if (chain == chains_.end()) return {};
  std::vector<EffectRecord*> present = chain->second;
  std::erase_if(present, [&](const EffectRecord* record) { return record->bus != bus || record->is_removed(); });
  return present;
}

Ticket EffectBook::order(EffectRecord& record, std::uint32_t control, float value, Seconds fade, Frame at) {
  record.controls[control].own = value;
  return record.controls[control].held ? Ticket{} : send(record, control, fade, at);
}

void EffectBook::hold(EffectRecord& record, std::uint32_t control, std::optional<float> value, Seconds fade, Frame at) {
  HeldValue& known = record.controls[control];
  const float before = known.in_force();
  known.held = value;
  if (known.in_force() != before) send(record, control, fade, at);
}

Ticket EffectBook::send(EffectRecord& record, std::uint32_t control, Seconds fade, Frame at) {
  const float value = record.controls[control].in_force();
  Setting& setting = record.insert().setting(control);
  const Ticket ticket = core_.dispatcher.send({.verb = Verb::kProcess,
                                               .target = record.bus,
                                               .value = setting.message(value),
                                               .fade = ramp_length(core_, fade),
                                               .other = Chain::what(record.link->id, control),
                                               .at = at});
  // A batch that has been cancelled gives no ticket either.
  if (!ticket && core_.dispatcher.frame_for(at) < core_.renderer.delivered()) setting.expect(value);
  return ticket;
}

void EffectBook::collect() {
  std::erase_if(records_, [this](const auto& entry) {
    const EffectRecord& record = entry.second;
    const bool released = record.link->released;
    if (record.insert().take_fault()) {
      core_.complain(fmt::format("effect {} has been bypassed: its output was not finite", describe(record)));
    }
    if (!released) return false;
    if (record.side_chain) {
      --(*core_.racks->rack(record.side_chain))->side.listeners;
      core_.routing.forget_order(record.side_chain, record.bus);
    }
    std::erase(chains_[record.bus.index], &record);
    footprint_ -= record.footprint;
    core_.discard(record.link);
    return true;
  });
}

std::string EffectBook::describe(const EffectRecord& record) const {
  return fmt::format("\"{}\" on bus \"{}\"", record.name.empty() ? "unnamed" : record.name,
                     core_.groups.name_of(record.bus));
}

}  // namespace sori

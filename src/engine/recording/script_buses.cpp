// A recording's cues for buses, sends, tags, effects and the world.

#include <fmt/core.h>

#include <algorithm>

#include "engine/buses/racks.hpp"
#include "engine/core.hpp"
#include "engine/recording/script_reader.hpp"
#include "sori/builtin_effects.hpp"

namespace sori {

void ScriptReader::read_send(KeyReader& keys, Thing& from, Order& order) {
  const Thing* const to = find(keys.fields.required("to"), kNamedStrip);
  if (to == nullptr) return;
  if ((from.is & (kNamedLayer | kNamedLead)) == kNamedLayer)
    return cue_.problem("a play's sends are its first layer's");
  order.to = to->target.index;
  const auto [send, is_new] = from.sends.try_emplace(order.to, sends_);
  sends_ += is_new ? 1 : 0;
  order.other = send->second;
  if (from.sends.size() > kMaxSends) cue_.problem(fmt::format("there can be at most {} sends", kMaxSends));
}

void ScriptReader::read_link(KeyReader& keys, Thing& sound, Order& order) {
  const Thing* const found = find(keys.fields.required("tag"), kNamedTag);
  if (found == nullptr) return;
  const std::uint32_t tag = found->target.index;
  if (sound.links.contains(tag) == (order.verb == Verb::kMakeLink)) {
    return cue_.problem(R"(a sound needs one "add_link" to a tag, before it joins)");
  }
  if (order.verb == Verb::kMakeLink) {
    sound.links[tag] = links_++;
    order.value = tag;
  }
  order.other = sound.links[tag];
}

void ScriptReader::read_bus_keys(KeyReader& keys, Thing& bus, Command& command) {
  Order& order = command.order;
  Check values;
  if (order.verb == Verb::kMakeBus) {
    const Thing* const parent = find(keys.fields.required("parent"), kNamedBus);
    if (parent == nullptr) return;
    if (parent == &bus) return cue_.problem("a bus cannot be its own parent");
    order.other = parent->target.index;
    bus.depth = parent->depth + 1;
    if (bus.depth > kMaxBusDepth) cue_.problem(fmt::format("buses nest at most {} deep", kMaxBusDepth));
  } else if (order.verb == Verb::kMakeStrip) {
    if ((bus.is & kNamedStrip) != 0) return cue_.problem("the bus has a strip already");
    if (script_.strips.size() + 1 == kMaxStrips)
      return cue_.problem(fmt::format("there can be at most {} strips", kMaxStrips));
    bus.is |= kNamedStrip;
    command.strip = &script_.strips.emplace_back(bus.target.index, core_.config.rate);
  } else if (order.verb == Verb::kSetProcessor) {
    if (bus.rack != nullptr) return cue_.problem("the bus has a rack already");
    bus.is |= kNamedRack;
    command.processor = bus.rack =
        &script_.racks.emplace_back(tempo_, core_.racks->news, keys.fields["silent"].boolean().value_or(false));
  } else if (order.verb == Verb::kProcess) {
    read_control(keys, bus, order);
  } else if (order.verb == Verb::kSetFilters) {
    read_ears(keys, command);
  } else if (order.verb == Verb::kSetSpace) {
    Space space;
    space_keys(keys, space);
    values = check(space);
    command = {.order = order, .space = space};
  } else if (order.verb == Verb::kSetZone) {
    ZoneShape zone;
    zone_keys(keys, zone);
    order.other = keys.fields.required("number").integer(0, kMaxZones - 1).value_or(0);
    if (const Thing* const to =
            find(zone.send.level > 0 ? keys.fields.required("to") : keys.fields["to"], kNamedStrip)) {
      zone.send.to = {to->target.index, to->target.generation};
    }
    values = check(zone);
    command = {.order = order, .zone = zone};
  }
  if (!values.passed()) cue_.problem(values.complaint());
}

void ScriptReader::read_ears(KeyReader& keys, Command& command) {
  const int rate = core_.config.rate;
  const File* const sofa = find_file(keys.fields["sofa"]);
  std::shared_ptr<const HrtfFilters>& filters = script_.filters[sofa != nullptr ? sofa->path : ""];
  if (filters == nullptr && sofa != nullptr) {
    const auto file = core_.config.files->open(sofa->path);
    if (!file) return sofa->place.problem(sofa->path + ": " + file.error().message);
    const auto read = read_hrtf(**file, sofa->path, rate);
    if (!read) return cue_.problem(read.error().message);
    filters = *read;
  }
  if (filters == nullptr) filters = builtin_hrtf(rate);
  command.filters = filters.get();
}

void ScriptReader::read_effect(KeyReader& keys, JsonValue bus_name, Step& step) {
  const Thing* const bus = find(bus_name, kNamedRack);
  const auto name = keys.fields.required("name").text();
  const File* const response = find_file(keys.fields["response"]);
  BuiltinEffect described{.type = std::string(keys.fields.required("type").text().value_or("")),
                          .preset = std::string(keys.fields["preset"].text().value_or("")),
                          .file = response != nullptr ? response->path : ""};
  for (const JsonValue value : keys.fields["values"].members()) {
    KeyReader::get(value, described.values.emplace_back(BuiltinEffect::Value{std::string(value.key())}).value,
                   kCoordinateRange);
  }
  const auto effect = make_effect(described, core_.config.files.get(), core_.config.codecs);
  if (!effect) return cue_.problem(effect.error().message);
  if (bus == nullptr || !name) return;

  const Thing* const side = find(keys.fields["side_chain"], kNamedRack);
  const auto id = static_cast<std::uint32_t>(script_.effects.size());
  step.effect = &script_.effects.emplace_back(
      ReplayScript::NewEffect{described, bus->rack, side != nullptr ? &side->rack->side : nullptr, id});
  for (const JsonValue earlier : keys.fields["after"].items()) {
    const auto known = effects_.find(earlier.text().value_or(""));
    if (known != effects_.end()) step.effect->after.push_back(known->second.made->id);
  }
  if (!effects_.try_emplace(*name, KnownEffect{step.effect, find_effect_type(described.type)}).second) {
    cue_.problem(quote(*name) + " has been made already");
  }
}

void ScriptReader::read_control(KeyReader& keys, const Thing& bus, Order& order) {
  const auto known = effects_.find(keys.fields.required("name").text().value_or(""));
  if (known == effects_.end() || known->second.made->rack != bus.rack) {
    return cue_.problem("no cue before this one adds that effect to the bus");
  }
  const std::string_view name = keys.fields.required("control").text().value_or("");
  const std::span<const Parameter> parameters = known->second.type->parameters;
  const auto parameter = std::ranges::find(parameters, name, &Parameter::name);
  std::uint32_t control = name == "engaged" ? Insert::kEngaged : Insert::kRemoved;
  Range range{"value", 0, 1};
  if (parameter != parameters.end()) {
    control = Insert::kFirstParameter + static_cast<std::uint32_t>(parameter - parameters.begin());
    range = {"value", parameter->min, parameter->max};
  } else if (name != "engaged" && name != "removed") {
    return cue_.problem("the effect has no control " + quote(name));
  }
  float value = 0;
  KeyReader::get(keys.fields.required("value"), value, range);
  order.value = Setting().message(value);
  order.other = Chain::what(known->second.made->id, control);
}

}  // namespace sori

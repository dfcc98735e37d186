#include "bank/routing/keys.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "base/ranges.hpp"
#include "sori/voice.hpp"

namespace sori {
namespace {

// The item that `value` names, or a problem that says which there are.
template <class Item>
const Item* read_one_of(JsonValue value, std::span<const Item> items, std::string_view what) {
  const auto name = value.text();
  if (!name) return nullptr;
  if (const auto found = std::ranges::find(items, *name, &Item::name); found != items.end()) return &*found;
  std::string hint = value.problems().suggestion(*name, items, &Item::name);
  if (hint.empty()) {
    for (const Item& item : items) hint += fmt::format(R"({}"{}")", hint.empty() ? "; there are " : ", ", item.name);
  }
  value.problem(fmt::format("no {} named {}{}", what, quote(*name), hint));
  return nullptr;
}

// A limit of 0.01f is a little off 0.01, which must still be allowed. This is the number as a person would type it.
double as_typed(float limit) {
  const std::string digits = fmt::format("{}", limit);
  double typed = limit;
  std::from_chars(digits.data(), digits.data() + digits.size(), typed);
  return typed;
}

std::optional<float> read_parameter(JsonValue value, const Parameter& parameter) {
  if (!value) return {};
  const bool is_share = parameter.min == 0 && parameter.max == 1;
  if (is_share && value.is(JsonType::kBoolean)) return *value.boolean() ? 1.0F : 0.0F;
  return value.real(as_typed(parameter.min), as_typed(parameter.max));
}

// Effects without names take their type's, and the second of a type on a bus is such as "low_pass_2".
void name_effect(EffectEntry& entry, std::span<const EffectEntry* const> chain, JsonValue where) {
  const auto is_taken = [&](const std::string& name) {
    return std::ranges::any_of(chain, [&](const EffectEntry* other) { return other->name == name; });
  };
  if (entry.name.empty()) {
    entry.name = entry.effect.type;
    for (int number = 2; is_taken(entry.name); ++number) entry.name = fmt::format("{}_{}", entry.effect.type, number);
  } else if (is_taken(entry.name)) {
    where.problem(fmt::format("the bus has an effect named {} already", quote(entry.name)));
  }
}

Vec3 read_triple(JsonValue value, double min) {
  if (!value) return {};
  const std::vector<JsonValue> items = value.items();
  if (items.size() != 3) {
    if (value.is(JsonType::kList)) value.problem("expected three numbers, [x, y, z]");
    return {};
  }
  const auto at = [&](int axis) { return items[axis].real(min, kMaxCoordinate).value_or(0); };
  return {at(0), at(1), at(2)};
}

}  // namespace

std::vector<SendEntry> read_sends(JsonValue sends, BankReader& bank) {
  std::vector<SendEntry> entries;
  if (!sends) return entries;
  const std::vector<JsonValue> members = sends.members();
  if (members.size() > kMaxSends) {
    sends.problem(fmt::format("there are {} sends, and the most is {}", members.size(), kMaxSends));
    return entries;
  }
  for (const JsonValue send : members) {
    const auto bus = bank.find_bus(send.key(), send);
    const auto level = send.real(0, kMaxSendLevel);
    if (bus && level) entries.push_back({*bus, *level, send.place()});
  }
  return entries;
}

std::vector<BuiltinEffect::Value> read_effect_values(JsonFields& fields, const EffectType& type) {
  std::vector<BuiltinEffect::Value> values;
  for (const Parameter& parameter : type.parameters) {
    if (const auto value = read_parameter(fields[parameter.name], parameter)) {
      values.push_back({std::string(parameter.name), *value});
    }
  }
  return values;
}

std::optional<EffectEntry> read_effect(JsonFields& fields, BankReader& bank, SourceFiles& files) {
  // Without its type, every other key would be one more problem.
  const EffectType* const type = read_one_of(fields.required("type"), effect_types(), "effect type");
  if (type == nullptr) return {};
  EffectEntry entry{.effect = {.type = std::string(type->name), .values = read_effect_values(fields, *type)},
                    .bypassed = fields["bypass"].boolean().value_or(false)};
  const JsonValue name = fields["name"];
  entry.name = name.text().value_or("");
  if (entry.name.find('/') != std::string::npos) name.problem(R"(an effect's name cannot have a "/")");
  if (!type->presets.empty()) {
    if (const EffectPreset* preset = read_one_of(fields["preset"], type->presets, "preset")) {
      entry.effect.preset = preset->name;
    }
  }
  if (type->needs_file) entry.effect.file = files.read_path(fields.required("file")).value_or("");
  if (type->takes_side_chain) entry.side_chain = bank.find_bus(fields["side_chain"]);
  fields.finish(fmt::format(R"(an effect of type "{}")", type->name));
  return entry;
}

void read_bus_routing(JsonFields& fields, int bus, RoutingTable& table, BankReader& bank, SourceFiles& files) {
  for (const SendEntry& send : read_sends(fields["sends"], bank)) table.sends.push_back({bus, send});
  for (const JsonValue effect : fields["effects"].one_or_many()) {
    if (table.effects.size() == kMaxFileEffects) {
      return effect.problem(fmt::format("there are more than the limit of {} effects", kMaxFileEffects));
    }
    std::vector<const EffectEntry*> chain;
    for (const EffectEntry& other : table.effects) {
      if (other.bus == bus) chain.push_back(&other);
    }
    if (chain.size() == kMaxEffectsPerBus) {
      return effect.problem(fmt::format("a bus has at most {} effects", kMaxEffectsPerBus));
    }
    JsonFields keys(effect);
    std::optional<EffectEntry> entry = read_effect(keys, bank, files);
    if (!entry) continue;
    entry->bus = bus;
    entry->place = effect.place();
    name_effect(*entry, chain, effect);
    table.effects.push_back(std::move(*entry));
  }
}

void read_zones(JsonValue zones, RoutingTable& table, BankReader& bank) {
  for (const JsonValue zone : zones.members()) {
    if (table.zones.size() == kMaxZones) return zone.problem(fmt::format("there are more than {} zones", kMaxZones));
    JsonFields fields(zone);
    const JsonValue bus = fields.required("bus");
    const JsonValue size = fields["size"];
    const JsonValue radius = fields["radius"];
    ZoneEntry entry{.bus = bank.find_bus(bus).value_or(0), .place = zone.place()};
    ZoneShape& shape = entry.shape;
    shape.send.level = fields["level"].real(0, kMaxSendLevel).value_or(shape.send.level);
    shape.position = read_triple(fields["position"], -kMaxCoordinate);
    shape.size = read_triple(size, 0);
    shape.radius = radius.real(0, kMaxCoordinate).value_or(0);
    shape.edge = fields["edge"].real(kLeastDistance, kMaxCoordinate).value_or(shape.edge);
    if (zone.is(JsonType::kObject) && !size && !radius)
      zone.problem(R"(give "size" for a box, or "radius" for a sphere)");
    fields.finish("a zone");
    table.zones.push_back(entry);
  }
}

}  // namespace sori

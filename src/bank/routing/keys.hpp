#pragma once

#include <vector>

#include "bank/reader.hpp"
#include "bank/timeline/table.hpp"

// Reads the keys of effects, sends and zones.
namespace sori {

/// How many effects a set of banks may have.
inline constexpr std::size_t kMaxFileEffects = 1024;

/// An object of bus names and levels.
std::vector<SendEntry> read_sends(JsonValue sends, BankReader& bank);

/// The "effects" and "sends" of a bus.
void read_bus_routing(JsonFields& fields, int bus, RoutingTable& table, BankReader& bank, SourceFiles& files);

void read_zones(JsonValue zones, RoutingTable& table, BankReader& bank);

/// The keys that make an effect, which are all that `fields` may have left. Its name is empty unless one is given.
/// Nothing if the type is not known.
std::optional<EffectEntry> read_effect(JsonFields& fields, BankReader& bank, SourceFiles& files);

/// The parameters of the type that `fields` gives.
std::vector<BuiltinEffect::Value> read_effect_values(JsonFields& fields, const EffectType& type);

/// Records a problem if sound could come back to a bus that it has left, by parents, sends or side chains.
void check_for_cycles(const BankTable& table, Problems& problems);
/// The same for all that a timeline ever has, taken together.
void check_for_cycles(const TimelineTable& table, Problems& problems);

}  // namespace sori

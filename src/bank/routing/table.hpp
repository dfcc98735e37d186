#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bank/json/value.hpp"
#include "sori/builtin_effects.hpp"
#include "sori/spatial.hpp"

// What banks and cues say of effects, sends and zones. Buses are numbers in the BankTable.
namespace sori {

struct SendEntry {
  int bus = 0;
  float level = 1;
  JsonPlace place;
};

struct BusSendEntry {
  int from = 0;
  SendEntry send;
};

struct EffectEntry {
  int bus = 0;
  /// No other effect of the bus has it at the same time.
  std::string name;
  BuiltinEffect effect;
  std::optional<int> side_chain;
  bool bypassed = false;
  JsonPlace place;
};

struct ZoneEntry {
  int bus = 0;
  /// All but the bus's handle.
  ZoneShape shape;
  JsonPlace place;
};

struct RoutingTable {
  /// Each bus's are in the order of its chain.
  std::vector<EffectEntry> effects;
  std::vector<BusSendEntry> sends;
  std::vector<ZoneEntry> zones;
};

/// What one cue does to an effect.
struct EffectCue {
  enum class Verb { kAdd, kSet, kRemove };

  Verb verb = Verb::kSet;
  /// Effects are numbered through the bank's and on through those that cues add.
  int effect = 0;
  /// For kAdd, the effect that it goes in front of. Nothing for the end of the chain.
  std::optional<int> before;
  std::vector<BuiltinEffect::Value> values;
  std::optional<bool> bypass;
};

}  // namespace sori

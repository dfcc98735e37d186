#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "bank/design/design.hpp"
#include "bank/json/value.hpp"
#include "bank/name_table.hpp"
#include "bank/routing/table.hpp"
#include "bank/score/table.hpp"
#include "bank/source_files.hpp"
#include "bank/space_keys.hpp"
#include "base/builtin_buses.hpp"
#include "sori/sound.hpp"

namespace sori {

/// The keys that a bank's sound and a play cue share. Buses and tags are numbers in the BankTable.
struct PlayKeys {
  float volume = 1;
  float pitch = 1;
  std::optional<float> pan;
  std::optional<bool> loop;
  std::optional<int> loop_count;
  /// In seconds, since a clip's rate is not known until it is opened.
  std::optional<double> loop_start;
  std::optional<double> loop_end;
  std::optional<double> from;
  std::optional<double> fade;
  std::optional<int> bus;
  std::optional<int> priority;
  Hold hold = Hold::kAuto;
  std::vector<int> tags;
  std::vector<SendEntry> sends;
  std::shared_ptr<const SpaceKeys> space;

  bool has_loop_points() const { return loop_start || loop_end; }
};

struct BusEntry {
  /// Nothing for "master", and for a bus that the game added.
  std::optional<int> parent;
  std::optional<float> volume;
  std::optional<InstanceLimit> limit;
  /// Where a bank names it. Empty if none does.
  JsonPlace place;
};

struct SoundEntry {
  std::string path;
  PlayKeys keys;
  std::optional<float> overlap_gain;
  /// Null for a sound that is one file with fixed settings. Otherwise `path` is its first file.
  std::shared_ptr<const Design> design;
  InstanceLimit limit;
  std::shared_ptr<const TempoMap> tempo;
  JsonPlace place;
};

/// What one or more banks say, checked.
struct BankTable {
  JsonDocuments documents;

  NameTable bus_names;
  std::vector<BusEntry> buses;
  /// Every bus, with parents before their children.
  std::vector<int> bus_order;
  RoutingTable routing;
  ScoreTable score;

  /// The ids of the first sounds. Any after those are files that a timeline names.
  NameTable sound_ids;
  std::vector<SoundEntry> sounds;

  NameTable tag_names;
  /// Those that curves use, and the cases of each switch.
  NameTable parameter_names;
  std::map<std::string_view, NameTable> switches;
};

}  // namespace sori

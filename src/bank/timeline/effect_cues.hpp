#pragma once

#include <optional>
#include <unordered_map>
#include <vector>

#include "bank/reader.hpp"
#include "bank/timeline/table.hpp"

namespace sori {

/// Reads the cues that add, change and remove effects. What a name stands for, and so which keys a cue may have,
/// depends on the cues that come before it in time, so they are gathered first.
class EffectCueReader {
 public:
  EffectCueReader(TimelineTable& table, BankReader& bank, SourceFiles& files)
      : table_(table), bank_(bank), files_(files) {}

  /// Takes over the cue's remaining keys. Returns its number in the table's effect cues.
  int gather(EffectCue::Verb verb, double at, JsonValue subject, JsonFields& fields);
  void read_gathered();

 private:
  struct Gathered {
    double at;
    int number;
    JsonValue subject;
    JsonFields fields;
  };

  void read_add(Gathered& cue);
  void read_change(Gathered& cue);
  std::optional<int> find_in(int bus, std::string_view name);
  std::optional<int> find_effect(JsonValue subject);

  TimelineTable& table_;
  BankReader& bank_;
  SourceFiles& files_;
  std::vector<Gathered> gathered_;
  /// The effects of each bus at the time of the cue in hand.
  std::unordered_map<int, std::vector<int>> chains_;
};

}  // namespace sori

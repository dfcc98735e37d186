#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "bank/reader.hpp"
#include "bank/timeline/table.hpp"

namespace sori {

/// Turns the words that cues use for what they act on into numbers in the table.
class CueSubjects {
 public:
  CueSubjects(TimelineTable& table, BankReader& bank, SourceFiles& files) : table_(table), bank_(bank), files_(files) {}

  /// What can be played or loaded: an id or a file, with or without "sound:", or "tag:NAME".
  std::optional<Cue::Subject> source(JsonValue value);
  /// The same without tags.
  std::optional<Cue::Subject> sound(JsonValue value);
  /// A tag, with or without "tag:".
  std::optional<Cue::Subject> tag(JsonValue value);
  /// A name that "as" gives.
  std::optional<Cue::Subject> voice(JsonValue value);
  /// What a verb takes: a voice's name, "sound:", "tag:", "bus:", "emitter:", "listener" or "output". Every play must
  /// have been read by now. A file that only a bank names stands for each sound of the bank that uses it.
  std::vector<Cue::Subject> targets(JsonValue value);

  /// Adds the name that an "as" gives.
  std::optional<int> add_voice_name(JsonValue value);
  std::optional<int> add_emitter(JsonValue value);
  /// Adds a tag that a cue puts a sound in.
  std::optional<int> add_tag(JsonValue value);

 private:
  std::optional<Cue::Subject> placed(std::string_view text, JsonValue value);
  const std::vector<int>* bank_sounds_of_file(std::string_view name, JsonValue where);

  TimelineTable& table_;
  BankReader& bank_;
  SourceFiles& files_;
  /// Sounds that are files, by how a cue spells them and by their canonical path.
  std::unordered_map<std::string_view, int> by_spelling_;
  std::unordered_map<std::string, int> by_file_;
  std::unordered_map<std::string, std::vector<int>> bank_by_file_;
};

}  // namespace sori

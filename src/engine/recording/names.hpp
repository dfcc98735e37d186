#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <unordered_map>
#include <unordered_set>

#include "engine/recording/keys.hpp"

namespace sori {

struct EngineCore;

/// The names of the files that cues need, by canonical path.
using RecordedFiles = std::map<std::pair<std::string, RecordedClip>, std::string>;

/// What a recording calls the mixer's voices, groups and files. Every name is JSON. Under the engine's lock.
class RecordedNames {
 public:
  /// Names the buses and listeners that an engine starts with.
  explicit RecordedNames(EngineCore& core);

  /// `wanted`, with a number added if that is taken.
  std::string unique(std::string_view wanted);
  void add_voice(Target voice) { voice_numbers_[key_of(voice)] = ++voices_; }
  void leave_out(Target voice) { voice_numbers_.erase(key_of(voice)); }
  void add_group(Target handle);

  /// Empty for a voice that was left out.
  std::string of(Target target) const;
  const std::string& of_group(std::uint32_t index) const { return groups_.at(index).name; }
  /// A file is named when it is first asked for.
  std::string of_file(const std::string& path, const RecordedClip& clip = {});
  const RecordedFiles& files() const { return files_; }

 private:
  struct NamedGroup {
    std::string name;
    std::uint32_t generation = 0;
  };

  static std::uint64_t key_of(Target target) { return std::uint64_t{target.generation} << 32 | target.index; }

  EngineCore& core_;
  std::unordered_set<std::string> taken_;
  std::unordered_map<std::uint64_t, std::uint32_t> voice_numbers_;
  std::uint32_t voices_ = 0;
  // By the mixer's index, whatever has it now.
  std::unordered_map<std::uint32_t, NamedGroup> groups_;
  // By handle, for an order that a batch holds may come after its group's index has gone to another.
  std::unordered_map<std::uint64_t, std::string> former_groups_;
  RecordedFiles files_;
};

}  // namespace sori

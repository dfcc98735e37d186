#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "engine/recording/keys.hpp"

namespace sori {

struct BuiltinEffect;
struct EffectRecord;
struct EngineCore;

/// Spells the mixer's commands as cues, with names in place of its numbers and pointers. Under the engine's lock.
class CueWriter {
 public:
  explicit CueWriter(EngineCore& core);

  /// The keys of the cue, apart from its time. Empty if the command is left out, and then `missing` may say why.
  std::string write(const Command& command);
  /// The same for an effect that joins a bus. `builtin` is null for a game's own.
  std::string write(const EffectRecord& effect, const BuiltinEffect* builtin);

  /// As JSON. Empty for a voice that was left out.
  std::string name_of(Target target) const;

  /// What cannot be replayed, since it was last emptied.
  std::vector<std::string> missing;
  /// The names of the files that cues need, by canonical path.
  std::map<std::pair<std::string, RecordedClip>, std::string> files;

 private:
  std::string unique_name(const std::string& wanted);
  void name_group(std::uint32_t index);
  std::string name_file(const std::string& path, const RecordedClip& clip = {});
  bool write_audio(KeyWriter& keys, const Launch& launch);
  bool write_play(KeyWriter& keys, const Command& command);
  void write_piece(KeyWriter& keys, const MusicPiece& piece);
  bool write_own_keys(KeyWriter& keys, const Command& command);
  bool write_control(KeyWriter& keys, const Order& order) const;

  struct NamedEffect {
    std::string name;
    std::vector<std::string_view> controls;
  };

  EngineCore& core_;
  std::unordered_set<std::string> taken_names_;
  std::unordered_map<std::uint64_t, std::uint32_t> voice_numbers_;
  std::uint32_t voices_ = 0;
  std::unordered_map<std::uint64_t, int> tracks_;
  // By the mixer's index, whatever has it now.
  std::unordered_map<std::uint32_t, std::string> groups_;
  std::unordered_map<std::uint32_t, std::string> send_buses_;
  std::unordered_map<std::uint32_t, std::string> link_tags_;
  std::unordered_map<std::uint32_t, NamedEffect> effects_;
};

}  // namespace sori

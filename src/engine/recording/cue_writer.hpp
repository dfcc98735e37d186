#pragma once

#include <cstdint>
#include <string>
#include <unordered_map>
#include <vector>

#include "engine/recording/names.hpp"

namespace sori {

struct BuiltinEffect;
struct EffectRecord;
struct EngineCore;

/// Spells the mixer's commands as cues, with names in place of its numbers and pointers. Under the engine's lock.
class CueWriter {
 public:
  explicit CueWriter(EngineCore& core) : names(core), core_(core) {}

  /// The keys of the cue, apart from its time. Empty if the command is left out, and then `missing` may say why.
  std::string write(const Command& command);
  /// The same for an effect that joins a bus. `builtin` is null for a game's own.
  std::string write(const EffectRecord& effect, const BuiltinEffect* builtin);
  /// The same for curves that plays are about to use.
  std::string write(const LayerCurves& curves);

  /// What cannot be replayed, since it was last emptied.
  std::vector<std::string> missing;
  RecordedNames names;

 private:
  bool write_clip(KeyWriter& keys, const VoiceAudio& audio);
  /// With where it starts, and it may have no clip yet.
  bool write_audio(KeyWriter& keys, const VoiceAudio& audio);
  void write_values(KeyWriter& keys, const LayerValues& values) const;
  bool write_play(KeyWriter& keys, const Command& command);
  void write_piece(KeyWriter& keys, const MusicPiece& piece);
  bool write_own_keys(KeyWriter& keys, const Command& command);
  bool write_control(KeyWriter& keys, const Order& order) const;

  struct NamedEffect {
    std::string name;
    std::vector<std::string_view> controls;
  };

  EngineCore& core_;
  std::unordered_map<std::uint64_t, int> tracks_;
  // By the mixer's index, whatever has it now.
  std::unordered_map<std::uint32_t, std::string> link_tags_;
  std::unordered_map<std::uint32_t, NamedEffect> effects_;
  // By address, whichever have it now.
  std::unordered_map<const LayerCurves*, std::string> curves_;
  int curves_added_ = 0;
};

}  // namespace sori

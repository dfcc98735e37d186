#pragma once

#include <map>
#include <string_view>
#include <unordered_map>

#include "engine/recording/keys.hpp"
#include "engine/recording/replay_script.hpp"
#include "engine/recording/verbs.hpp"

namespace sori {

struct EffectType;
struct EngineCore;

/// Turns a recording's cues into a script. The mixer trusts its commands, so this refuses any that no engine would
/// send.
class ScriptReader {
 public:
  ScriptReader(EngineCore& core, BlockTempo& tempo, ReplayScript& script);

  void read(JsonValue files, JsonValue cues);

 private:
  struct Thing {
    Target target;
    int is = 0;
    /// A bus's.
    int depth = 0;
    Rack* rack = nullptr;
    /// A voice's.
    bool has_audio = false;
    /// The indices of its own parameters, by those of the global ones.
    std::map<std::uint32_t, std::uint32_t> parameters;
    LayerCurves* curves = nullptr;
    /// A piece of music's.
    std::uint32_t serial = 0;
    bool conducted = false;
    /// Its sends and its links, by the index of the bus or tag.
    std::map<std::uint32_t, std::uint32_t> sends;
    std::map<std::uint32_t, std::uint32_t> links;
  };
  struct File {
    JsonValue place;
    std::string path;
    RecordedClip recorded;
    /// Null if it could not be loaded.
    std::optional<const Clip*> clip;
    /// Until it has been compared with the file's.
    std::string_view fingerprint;
    bool has_changed = false;
  };
  struct KnownEffect {
    const ReplayScript::NewEffect* made;
    const EffectType* type;
  };
  struct KnownParameter {
    std::uint32_t index = 0;
    LiveParameter* live = nullptr;
  };
  using Step = ReplayScript::Step;

  // script_reader.cpp: cues and names.
  void read_cue(JsonValue cue);
  bool read_happening(KeyReader& keys, Frame at);
  void read_order(KeyReader& keys, const RecordedVerb& verb, Step& step);
  void read_own_keys(KeyReader& keys, Thing& subject, Step& step);
  /// Null, with a problem, unless it names one of these kinds.
  Thing* find(JsonValue name, int kinds);
  Thing* add(JsonValue name, Verb verb);
  /// Null, with a problem, if the name is taken.
  Thing* name_anew(JsonValue name);
  File* find_file(JsonValue name);

  // script_voices.cpp
  void read_play(KeyReader& keys, Thing& voice, Step& step);
  void read_clip(KeyReader& keys, JsonValue name, Thing& voice, VoiceAudio& audio);
  /// With where it starts, and it may have no clip yet.
  void read_audio(KeyReader& keys, JsonValue name, Thing& voice, VoiceAudio& audio);
  void load(File& file);
  void warn_of_change(File& file) const;

  // script_design.cpp
  void read_layers(JsonValue list, Thing& lead, Step& step);
  void read_values(KeyReader& keys, const Thing& voice, LayerValues& values);
  void read_curve_list(KeyReader& keys, JsonValue name);
  void read_parameter(KeyReader& keys, Thing& subject, Order& order);
  const KnownParameter* find_parameter(JsonValue name);
  KnownParameter open_parameter(const LiveParameter* replaces);

  // script_music.cpp
  void read_music_keys(KeyReader& keys, Thing& subject, Command& command);
  void read_piece(KeyReader& keys, Thing& named, Command& command);

  // script_buses.cpp
  void read_send(KeyReader& keys, Thing& from, Order& order);
  void read_link(KeyReader& keys, Thing& sound, Order& order);
  void read_bus_keys(KeyReader& keys, Thing& bus, Command& command);
  void read_effect(KeyReader& keys, JsonValue bus_name, Step& step);
  void read_control(KeyReader& keys, const Thing& bus, Order& order);
  void read_ears(KeyReader& keys, Command& command);

  EngineCore& core_;
  BlockTempo& tempo_;
  ReplayScript& script_;
  JsonValue cue_;
  std::deque<std::string> first_names_;
  std::unordered_map<std::string_view, Thing> things_;
  std::unordered_map<std::string_view, File> files_;
  std::unordered_map<std::string_view, KnownEffect> effects_;
  std::unordered_map<std::string_view, KnownParameter> parameters_;
  std::uint32_t parameters_opened_ = 0;
  std::uint32_t voices_ = 0;
  std::uint32_t groups_ = 0;
  std::uint32_t links_ = 0;
  std::uint32_t sends_ = 0;
};

}  // namespace sori

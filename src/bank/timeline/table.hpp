#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "bank/table.hpp"

namespace sori {

/// The name of a timeline in a ZIP that holds its audio too.
inline constexpr std::string_view kPackedTimeline = "timeline.json";

/// The longest that a timeline may last, in seconds.
inline constexpr double kMaxTimelineSeconds = 12 * 3600;

/// One call. A `set` cue with several keys becomes one of these for each.
struct Cue {
  enum class Verb : std::uint8_t {
    kPlay,
    kStop,
    kPause,
    kResume,
    kSeek,
    kMute,
    kUnmute,
    kSetVolume,
    kMultiplyVolume,
    kSetPitch,
    kSetPan,
    kSetLowPass,
    kSetHighPass,
    kSetOcclusion,
    kSetPosition,
    kTeleport,
    kSetVelocity,
    kSetDirection,
    kSetHrtf,
    kSetSpeakers,
    kFinishLoop,
    kReport,
    kLoad,
    kUnload,
    kAddToTag,
    kRemoveFromTag,
    kClearTag,
    kMusic,  // `detail` is a number in the table's music cues.
    kSetSend,
    kEffect,
    kSetNamedValue,
    kSetVoiceParameter,
  };

  /// What it acts on, as a number in the table's voice names, sounds, tags, buses or emitters, or a listener's index.
  struct Subject {
    enum class Kind : std::uint8_t { kName, kSound, kTag, kBus, kEmitter, kListener, kOutput };
    Kind kind = Kind::kName;
    int number = 0;
  };

  double at = 0;
  Verb verb = Verb::kPlay;
  Subject subject;
  /// The volume, factor, pitch, pan or position.
  double value = 0;
  double fade = kDeclick.count();
  /// For kPlay, a number in the table's plays; for kAddToTag and kRemoveFromTag, the tag; for kSetSend, the bus; for
  /// kEffect, a number in the table's effect cues; for a move, a number in its vectors.
  int detail = 0;
  JsonPlace place;

  bool moves() const { return verb >= Verb::kSetPosition && verb <= Verb::kSetDirection; }
};

struct PlayEntry {
  PlayKeys keys;
  /// The voice name that "as" gives.
  std::optional<int> name;
  std::optional<int> emitter;
};

/// A parameter, or a switch with the word that it is set to. A cue's `detail` is its number.
struct NamedValue {
  std::string_view name;
  std::string_view word;
};

/// What a timeline says, checked.
struct TimelineTable {
  std::string path;
  /// A recording is only parsed here, as the first of the bank's documents.
  bool is_recording = false;
  BankTable bank;
  std::optional<double> length;
  std::optional<std::uint64_t> seed;
  std::optional<int> max_heard;
  std::optional<int> max_voices;
  WorldKeys world;
  NameTable voice_names;
  NameTable emitter_names;
  /// A direction is followed by its up.
  std::vector<Vec3> vectors;
  std::vector<PlayEntry> plays;
  std::vector<NamedValue> named_values;
  /// In list order.
  std::vector<Cue> cues;
  std::vector<MusicCue> music_cues;
  std::vector<EffectCue> effect_cues;
  std::vector<EffectEntry> added_effects;

  /// One of the bank's effects, or of those added.
  const EffectEntry& effect(std::size_t number) const {
    const std::vector<EffectEntry>& own = bank.routing.effects;
    return number < own.size() ? own[number] : added_effects[number - own.size()];
  }
};

/// Reads and checks a timeline with its banks. The error has a line for each problem.
Result<std::unique_ptr<const TimelineTable>> read_timeline_table(std::string_view path, FileSystem& files,
                                                                 std::uint64_t default_seed = 1);

}  // namespace sori

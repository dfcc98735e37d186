#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "bank/json/value.hpp"
#include "bank/words.hpp"
#include "base/curve.hpp"
#include "engine/checks.hpp"
#include "mixer/command.hpp"
#include "mixer/music/piece.hpp"

// The keys of a recording's cues. Each list below is written once, and serves KeyWriter and KeyReader alike.
namespace sori {

inline constexpr auto kPieceKindWords =
    std::to_array<std::string_view>({"track", "push", "pop", "stop", "stinger", "sequel"});

inline constexpr auto kCurveWords =
    std::to_array<std::string_view>({"volume", "blend", "pitch", "low_pass", "high_pass", "send"});

/// Writes the members of a JSON object. Numbers come back with the same bits.
class KeyWriter {
 public:
  explicit KeyWriter(int rate) : rate_(rate) {}

  /// `json` goes in as it is.
  void raw(std::string_view key, std::string_view json);
  void list(std::string_view key, const std::vector<std::string>& json);
  void put(std::string_view key, bool value) { raw(key, value ? "true" : "false"); }
  void put(std::string_view key, float value);
  void put(std::string_view key, double value);
  void put(std::string_view key, std::int64_t value) { raw(key, std::to_string(value)); }
  void put(std::string_view key, int value) { raw(key, std::to_string(value)); }
  void put(std::string_view key, Vec3 value);
  void put(std::string_view key, const std::optional<float>& value) { put(key, value.value_or(0)); }
  void put(std::string_view key, const std::vector<CurvePoint>& curve);
  void put(std::string_view key, const std::vector<Curve::Point>& curve);
  /// Frames as seconds.
  void time(std::string_view key, Frame frames);

  // These leave out what has its default.

  template <class Owner, class T>
  void field(std::string_view key, const Owner& owner, T Owner::*member, Range = {}) {
    if (owner.*member != Owner{}.*member) put(key, owner.*member);
  }
  template <class Owner, class T>
  void choice(std::string_view key, const Owner& owner, T Owner::*member, Words words) {
    if (owner.*member != Owner{}.*member) raw(key, '"' + std::string(words[static_cast<int>(owner.*member)]) + '"');
  }
  template <class Owner, class T>
  void duration(std::string_view key, const Owner& owner, T Owner::*member, Seconds = {}) {
    if (owner.*member != Owner{}.*member) time(key, owner.*member);
  }

  const std::string& members() const { return members_; }
  std::string object() const { return '{' + members_ + '}'; }

 private:
  int rate_;
  std::string members_;
};

/// Reads what KeyWriter wrote. A value that is absent, or has a problem, stays as it was.
class KeyReader {
 public:
  KeyReader(JsonValue object, int rate) : fields(object), rate_(rate) {}

  static void get(JsonValue json, bool& value, Range = {}) { value = json.boolean().value_or(value); }
  static void get(JsonValue json, float& value, Range range);
  static void get(JsonValue json, double& value, Range range);
  static void get(JsonValue json, std::int64_t& value, Range range);
  static void get(JsonValue json, int& value, Range range);
  static void get(JsonValue json, Vec3& value, Range range = kCoordinateRange);
  static void get(JsonValue json, std::optional<float>& value, Range range);
  static void get(JsonValue json, std::vector<CurvePoint>& curve, Range range);
  /// `range` is for the values.
  static void get(JsonValue json, std::vector<Curve::Point>& curve, Range range);
  std::optional<Frame> time(JsonValue json, double most_seconds) const;

  /// The widest range is for what the engine's own checks look at afterwards.
  template <class Owner, class T>
  void field(std::string_view key, Owner& owner, T Owner::*member, Range range = kCoordinateRange) {
    get(fields[key], owner.*member, range);
  }
  template <class Owner, class T>
  void choice(std::string_view key, Owner& owner, T Owner::*member, Words words) {
    if (const auto word = fields[key].choice(words)) owner.*member = static_cast<T>(*word);
  }
  template <class Owner, class T>
  void duration(std::string_view key, Owner& owner, T Owner::*member, Seconds most = kMaxPosition) {
    owner.*member = static_cast<T>(time(fields[key], most.count()).value_or(owner.*member));
  }

  JsonFields fields;

 private:
  int rate_;
};

template <class Keys, class T>
void launch_keys(Keys& keys, T& launch) {
  keys.field("volume", launch, &Launch::volume, kVolumeRange);
  keys.field("pitch", launch, &Launch::pitch, kPitchRange);
  keys.field("pan", launch, &Launch::pan, {"pan", -1, 1});
  keys.field("overlap_gain", launch, &Launch::overlap_gain, {"overlap_gain", 0, 1});
  keys.field("priority", launch, &Launch::priority, {"priority", -kMaxPriority, kMaxPriority});
  keys.field("low_pass", launch, &Launch::low_pass, kFrequencyRange);
  keys.field("high_pass", launch, &Launch::high_pass, kFrequencyRange);
  keys.field("occlusion", launch, &Launch::occlusion, kOcclusionRange);
  keys.field("relative", launch, &Launch::relative);
  keys.duration("cooldown", launch, &Launch::cooldown);
  keys.duration("merge", launch, &Launch::merge);
}

template <class Keys, class T>
void spatial_keys(Keys& keys, T& spatial) {
  keys.field("spatial", spatial, &Spatial::enabled);
  keys.field("blend", spatial, &Spatial::blend);
  keys.choice("rolloff", spatial, &Spatial::rolloff, kRolloffWords);
  keys.field("rolloff_factor", spatial, &Spatial::rolloff_factor);
  keys.field("min_distance", spatial, &Spatial::min_distance);
  keys.field("max_distance", spatial, &Spatial::max_distance);
  keys.field("curve", spatial, &Spatial::curve);
  keys.field("cone_inner", spatial, &Spatial::cone_inner);
  keys.field("cone_outer", spatial, &Spatial::cone_outer);
  keys.field("cone_gain", spatial, &Spatial::cone_gain);
  keys.field("radius", spatial, &Spatial::radius);
  keys.field("spread", spatial, &Spatial::spread);
  keys.field("doppler", spatial, &Spatial::doppler);
  keys.field("air_absorption", spatial, &Spatial::air_absorption);
}

template <class Keys, class T>
void space_keys(Keys& keys, T& space) {
  keys.field("units_per_metre", space, &Space::units_per_metre);
  keys.field("left_handed", space, &Space::left_handed);
  keys.field("speed_of_sound", space, &Space::speed_of_sound);
  keys.field("doppler", space, &Space::doppler);
  keys.field("air_absorption", space, &Space::air_absorption);
  keys.field("pan_width", space, &Space::pan_width);
}

template <class Keys, class T>
void zone_keys(Keys& keys, T& zone) {
  keys.field("level", zone.send, &Send::level);
  keys.field("position", zone, &ZoneShape::position);
  keys.field("size", zone, &ZoneShape::size);
  keys.field("radius", zone, &ZoneShape::radius);
  keys.field("edge", zone, &ZoneShape::edge);
}

template <class Keys, class T>
void layer_value_keys(Keys& keys, T& values) {
  keys.field("volume", values, &LayerValues::volume, kVolumeRange);
  keys.field("pitch", values, &LayerValues::pitch, {"pitch", 0, kMaxLayerPitch});
  keys.field("pan", values, &LayerValues::pan);
  keys.field("low_pass", values, &LayerValues::low_pass, kFrequencyRange);
  keys.field("high_pass", values, &LayerValues::high_pass, kFrequencyRange);
}

template <class Keys, class T>
void layer_keys(Keys& keys, T& layer) {
  keys.field("variation", layer.values, &LayerValues::file, {"variation", 0, 2'147'483'647});
  keys.field("delay", layer, &LayerLaunch::delay, {"delay", 0, kMaxPosition.count()});
  keys.field("onset", layer, &LayerLaunch::onset, kPositionRange);
  keys.duration("fade", layer, &LayerLaunch::fade, kMaxFade);
}

template <class Keys, class T>
void piece_keys(Keys& keys, T& piece) {
  using Change = MusicPiece::Change;
  keys.choice("kind", piece, &MusicPiece::kind, kPieceKindWords);
  keys.choice("on", piece.change, &Change::on, kMusicPointWords);
  keys.duration("crossfade", piece.change, &Change::fade);
  keys.field("fades_alone", piece.change, &Change::fades_alone);
  keys.field("equal_power", piece.change, &Change::equal_power);
}

template <class Keys, class T>
void tempo_keys(Keys& keys, T& tempo) {
  keys.field("bpm", tempo, &Tempo::bpm);
  keys.field("beats_per_bar", tempo, &Tempo::beats_per_bar, {"beats_per_bar", 1, 2'147'483'647});
}

/// What a recording's "recording" says of the engine.
struct RecordedEngine {
  int rate = 0;
  int channels = 0;
  int max_heard = 0;
  int max_voices = 0;
  bool live = false;
};

template <class Keys, class T>
void engine_keys(Keys& keys, T& engine) {
  keys.field("rate", engine, &RecordedEngine::rate, {"rate", kMinEngineRate, kMaxEngineRate});
  keys.field("channels", engine, &RecordedEngine::channels, {"channels", 1, kMaxChannels});
  keys.field("max_heard", engine, &RecordedEngine::max_heard, {"max_heard", 1, kMaxVoices});
  keys.field("max_voices", engine, &RecordedEngine::max_voices, {"max_voices", 1, kMaxVoices});
  keys.field("live", engine, &RecordedEngine::live);
}

/// How a clip was held, and enough to tell if its file has changed since.
struct RecordedClip {
  Hold hold = Hold::kDecoded;
  Frame frames = 0;
  float level = 0;

  auto operator<=>(const RecordedClip&) const = default;
};

template <class Keys, class T>
void clip_keys(Keys& keys, T& clip) {
  keys.choice("hold", clip, &RecordedClip::hold, kHoldWords);
  keys.field("frames", clip, &RecordedClip::frames, {"frames", 0, kMaxClipFrames});
  keys.field("level", clip, &RecordedClip::level, {"level", 0, 3e38});
}

}  // namespace sori

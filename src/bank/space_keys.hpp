#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "bank/json/value.hpp"
#include "bank/source_files.hpp"
#include "sori/sound.hpp"
#include "sori/voice.hpp"

namespace sori {

/// The least that a file may give for a distance that cannot be 0.
inline constexpr double kLeastDistance = 1e-5;

/// The keys of a sound or a play cue that place it and filter it.
struct SpaceKeys {
  std::optional<Vec3> position;
  std::optional<Vec3> velocity;
  std::optional<Vec3> direction;
  std::optional<bool> relative;
  std::optional<float> occlusion;
  std::optional<float> low_pass;
  std::optional<float> high_pass;

  /// The members of Spatial that are given.
  std::vector<std::pair<float Spatial::*, float>> numbers;
  std::optional<bool> enabled;
  std::optional<Rolloff> rolloff;
  std::optional<float> min_distance;
  std::optional<float> max_distance;
  std::vector<CurvePoint> curve;

  bool operator==(const SpaceKeys&) const = default;

  void apply_to(SoundSettings& settings) const;
  /// `sound` is what the keys that are not given come from.
  void apply_to(PlayOptions& options, const Spatial& sound) const;
};

/// A timeline's settings for the whole 3D world.
struct WorldKeys {
  std::optional<Space> space;
  std::optional<int> listeners;
  std::optional<Speakers> speakers;
  bool hrtf = false;
  std::string sofa_path;
  JsonPlace sofa_place;
};

/// [x, y, z], or [x, y] for a flat world.
std::optional<Vec3> read_vector(JsonValue value);
std::optional<float> read_frequency(JsonValue value);
std::optional<Speakers> read_speakers(JsonValue value);

/// The member of Spatial that a key holds, or null.
float Spatial::*spatial_number(std::string_view key);

/// Null if there are none.
std::shared_ptr<const SpaceKeys> read_space_keys(JsonFields& fields);
WorldKeys read_world_keys(JsonFields& engine, SourceFiles& files);

}  // namespace sori

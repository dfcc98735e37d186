#include "bank/space_keys.hpp"

#include <algorithm>
#include <array>

#include "bank/words.hpp"
#include "base/ranges.hpp"

namespace sori {
namespace {

struct SpatialNumber {
  std::string_view key;
  float Spatial::*member;
  double most;
};

constexpr auto kSpatialNumbers = std::to_array<SpatialNumber>({
    {"blend", &Spatial::blend, 1},
    {"rolloff_factor", &Spatial::rolloff_factor, kMaxRolloffFactor},
    {"cone_inner", &Spatial::cone_inner, 360},
    {"cone_outer", &Spatial::cone_outer, 360},
    {"cone_gain", &Spatial::cone_gain, kMaxSpatialGain},
    {"radius", &Spatial::radius, kMaxCoordinate},
    {"spread", &Spatial::spread, 1},
    {"doppler", &Spatial::doppler, kMaxDoppler},
    {"air_absorption", &Spatial::air_absorption, kMaxAirAbsorption},
});

std::vector<CurvePoint> read_distance_curve(JsonValue list) {
  std::vector<CurvePoint> curve;
  for (const JsonValue point : list.items()) {
    const std::vector<JsonValue> pair = point.items();
    if (pair.size() != 2) {
      if (point.is(JsonType::kList)) point.problem("a point is two numbers: a distance and a gain");
      continue;
    }
    const CurvePoint next{pair[0].real(0, kMaxCoordinate).value_or(0), pair[1].real(0, kMaxSpatialGain).value_or(0)};
    if (!curve.empty() && next.distance < curve.back().distance)
      point.problem("the points must be in order of distance");
    curve.push_back(next);
  }
  return curve;
}

Spatial spatial_with(const SpaceKeys& keys, Spatial spatial) {
  for (const auto& [member, value] : keys.numbers) spatial.*member = value;
  spatial.enabled = keys.enabled.value_or(spatial.enabled);
  spatial.rolloff = keys.rolloff.value_or(spatial.rolloff);
  if (keys.min_distance) spatial.min_distance = keys.min_distance;
  if (keys.max_distance) spatial.max_distance = keys.max_distance;
  if (!keys.curve.empty()) spatial.curve = keys.curve;
  return spatial;
}

Space read_space(JsonValue value) {
  JsonFields fields(value);
  const auto width = fields["screen_width"].real(1e-3, 1e6);
  Space space = width ? Space::screen(*width) : Space{};
  space.units_per_metre =
      fields["units_per_metre"].real(kLeastDistance, kMaxUnitsPerMetre).value_or(space.units_per_metre);
  space.left_handed = fields["left_handed"].boolean().value_or(space.left_handed);
  space.speed_of_sound = fields["speed_of_sound"].real(1, kMaxSpeedOfSound).value_or(space.speed_of_sound);
  space.doppler = fields["doppler"].real(0, kMaxDoppler).value_or(space.doppler);
  space.air_absorption = fields["air_absorption"].real(0, kMaxAirAbsorption).value_or(space.air_absorption);
  space.pan_width = fields["pan_width"].real(0, kMaxCoordinate).value_or(space.pan_width);
  fields.finish("the space");
  return space;
}

}  // namespace

std::optional<Vec3> read_vector(JsonValue value) {
  const std::vector<JsonValue> items = value.items();
  if (items.size() != 2 && items.size() != 3) {
    if (value.is(JsonType::kList)) value.problem("it must be [x, y, z], or [x, y]");
    return {};
  }
  const auto at = [&](std::size_t i) {
    return i < items.size() ? items[i].real(-kMaxCoordinate, kMaxCoordinate).value_or(0) : 0;
  };
  return Vec3{at(0), at(1), at(2)};
}

std::optional<float> read_frequency(JsonValue value) { return value.real(0, kMaxFilterHz); }

std::optional<Speakers> read_speakers(JsonValue value) {
  constexpr std::array kLayouts{Speakers::kSameAsOutput, Speakers::kMono,         Speakers::kStereo,
                                Speakers::kQuad,         Speakers::kFivePointOne, Speakers::kSevenPointOne};
  const auto word = value.choice({"auto", "mono", "stereo", "quad", "5.1", "7.1"});
  return word ? std::optional(kLayouts[*word]) : std::nullopt;
}

float Spatial::*spatial_number(std::string_view key) {
  const auto found = std::ranges::find(kSpatialNumbers, key, &SpatialNumber::key);
  return found != kSpatialNumbers.end() ? found->member : nullptr;
}

std::shared_ptr<const SpaceKeys> read_space_keys(JsonFields& fields) {
  SpaceKeys keys{.position = read_vector(fields["position"]),
                 .velocity = read_vector(fields["velocity"]),
                 .direction = read_vector(fields["direction"]),
                 .relative = fields["relative"].boolean(),
                 .occlusion = fields["occlusion"].real(0, 1),
                 .low_pass = read_frequency(fields["low_pass"]),
                 .high_pass = read_frequency(fields["high_pass"]),
                 .enabled = fields["3d"].boolean(),
                 .min_distance = fields["min_distance"].real(kLeastDistance, kMaxCoordinate),
                 .curve = read_distance_curve(fields["distance_curve"])};
  const JsonValue far = fields["max_distance"];
  keys.max_distance = far.real(kLeastDistance, kMaxCoordinate);
  if (keys.max_distance && *keys.max_distance <= keys.min_distance.value_or(0))
    far.problem(R"(it must be more than "min_distance")");
  const JsonValue rolloff = fields["rolloff"];
  // The last word, "curve", is spelled by giving one.
  if (const auto word = rolloff.choice(Words(kRolloffWords).first(kRolloffWords.size() - 1)))
    keys.rolloff = static_cast<Rolloff>(*word);
  if (!keys.curve.empty()) {
    if (keys.rolloff) rolloff.problem(R"("distance_curve" takes its place; give one of the two)");
    keys.rolloff = Rolloff::kCurve;
  }
  for (const SpatialNumber& number : kSpatialNumbers) {
    if (const auto value = fields[number.key].real(0, number.most)) keys.numbers.emplace_back(number.member, *value);
  }
  return keys == SpaceKeys{} ? nullptr : std::make_shared<const SpaceKeys>(std::move(keys));
}

void SpaceKeys::apply_to(SoundSettings& settings) const {
  settings.position = position;
  settings.relative = relative.value_or(false);
  settings.velocity = velocity;
  settings.direction = direction;
  settings.spatial = spatial_with(*this, {});
  settings.occlusion = occlusion.value_or(0);
  settings.low_pass = low_pass.value_or(0);
  settings.high_pass = high_pass.value_or(0);
}

void SpaceKeys::apply_to(PlayOptions& options, const Spatial& sound) const {
  options.position = position;
  options.relative = relative;
  options.velocity = velocity;
  options.direction = direction;
  if (Spatial spatial = spatial_with(*this, sound); spatial != sound) options.spatial = std::move(spatial);
  options.occlusion = occlusion;
  options.low_pass = low_pass;
  options.high_pass = high_pass;
}

WorldKeys read_world_keys(JsonFields& engine, SourceFiles& files) {
  WorldKeys keys{.listeners = engine["listeners"].integer(1, kMaxListeners),
                 .speakers = read_speakers(engine["speakers"]),
                 .hrtf = engine["hrtf"].boolean().value_or(false)};
  if (const JsonValue space = engine["space"]) keys.space = read_space(space);
  const JsonValue sofa = engine["sofa"];
  if (const auto path = files.read_path(sofa)) {
    keys.sofa_path = *path;
    keys.sofa_place = sofa.place();
  }
  return keys;
}

}  // namespace sori

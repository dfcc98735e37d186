#include "engine/checks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "pack/pack_files.hpp"
#include "sori/devices.hpp"

namespace sori {
namespace {

// Far more than any machine mixes in real time.
constexpr int kMostHeard = 65'536;

constexpr Range kPriorityRange{"priority", -kMaxPriority, kMaxPriority};
constexpr Range kOverlapRange{"overlap_gain", 0, 1};
constexpr Range kLoopCountRange{"loop_count", 0, 2e9};
constexpr Range kLoopStartRange{"the loop's start", 0, kMaxClipFrames};
constexpr Range kLoopLengthRange{"the loop's length", 1, kMaxClipFrames};

void check_region(Check& check, const std::optional<LoopRegion>& region) {
  if (!region) return;
  check(kLoopStartRange, static_cast<double>(region->start));
  check(kLoopLengthRange, static_cast<double>(region->end) - static_cast<double>(region->start));
}

constexpr Range kBlendRange{"blend", 0, 1};
constexpr Range kSpreadRange{"spread", 0, 1};
constexpr Range kRolloffRange{"rolloff_factor", 0, kMaxRolloffFactor};
constexpr Range kMinDistanceRange{"min_distance", 1e-6, kMaxCoordinate};
constexpr Range kReachRange{"max_distance less min_distance", 1e-6, kMaxCoordinate};
constexpr Range kCurveStepRange{"the step in distance to a curve's point", 0, kMaxCoordinate};
constexpr Range kGainRange{"the gain of a curve or a cone", 0, kMaxSpatialGain};
constexpr Range kAngleRange{"a cone's angle", 0, 360};
constexpr Range kSizeRange{"a size or radius", 0, kMaxCoordinate};
constexpr Range kEdgeRange{"edge", 1e-6, kMaxCoordinate};
constexpr Range kDopplerRange{"doppler", 0, kMaxDoppler};
constexpr Range kAirRange{"air_absorption", 0, kMaxAirAbsorption};
constexpr Range kUnitsRange{"units_per_metre", 1e-6, kMaxUnitsPerMetre};
constexpr Range kSoundSpeedRange{"speed_of_sound", 1, kMaxSpeedOfSound};

void check_spatial(Check& check, const Spatial& spatial) {
  check(kBlendRange, spatial.blend)(kSpreadRange, spatial.spread)(kSizeRange, spatial.radius);
  check(kRolloffRange, spatial.rolloff_factor)(kMinDistanceRange, spatial.min_distance.value_or(1));
  if (spatial.max_distance) check(kReachRange, *spatial.max_distance - spatial.min_distance.value_or(0));
  float distance = 0;
  for (const CurvePoint& point : spatial.curve) {
    check(kCurveStepRange, point.distance - std::exchange(distance, point.distance))(kGainRange, point.gain);
  }
  check(kAngleRange, spatial.cone_inner)(kAngleRange, spatial.cone_outer)(kGainRange, spatial.cone_gain);
  check(kDopplerRange, spatial.doppler)(kAirRange, spatial.air_absorption);
}

}  // namespace

std::string Range::complaint(double value) const {
  if (!std::isfinite(value)) return fmt::format("{} must be a finite number, not {}", name, value);
  return fmt::format("{} must be from {:.10g} to {:.10g}, not {:.10g}", name, low, high, value);
}

Check check(const PlayOptions& options) {
  Check check;
  check(kVolumeRange, options.volume)(kPitchRange, options.pitch);
  if (options.pan) check(kPanRange, *options.pan);
  if (options.from) check(kPositionRange, options.from->count());
  if (options.fade) check(kFadeRange, options.fade->count());
  if (options.priority) check(kPriorityRange, *options.priority);
  if (options.loop_count) check(kLoopCountRange, *options.loop_count);
  check_region(check, options.loop_region);
  if (options.position) check(kCoordinateRange, *options.position);
  if (options.velocity) check(kCoordinateRange, *options.velocity);
  if (options.direction) check(kCoordinateRange, *options.direction);
  if (options.spatial) check_spatial(check, *options.spatial);
  if (options.occlusion) check(kOcclusionRange, *options.occlusion);
  if (options.low_pass) check(kFrequencyRange, *options.low_pass);
  if (options.high_pass) check(kFrequencyRange, *options.high_pass);
  for (const Send& send : options.sends) check(kSendRange, send.level);
  return check;
}

Check check(const SoundSettings& settings) {
  Check check;
  check(kVolumeRange, settings.volume)(kPitchRange, settings.pitch)(kPanRange, settings.pan);
  check(kPositionRange, settings.from.count())(kFadeRange, settings.fade.count());
  check(kPriorityRange, settings.priority)(kLoopCountRange, settings.loop_count);
  check(kOverlapRange, settings.overlap_gain.value_or(1));
  check_region(check, settings.loop_region);
  check(kCoordinateRange, settings.position.value_or(Vec3{}));
  check(kCoordinateRange, settings.velocity.value_or(Vec3{}))(kCoordinateRange, settings.direction.value_or(Vec3{}));
  check(kOcclusionRange, settings.occlusion)(kFrequencyRange, settings.low_pass)(kFrequencyRange, settings.high_pass);
  check_spatial(check, settings.spatial);
  return check;
}

Check check(const Space& space) {
  return Check()(kUnitsRange, space.units_per_metre)(kSoundSpeedRange, space.speed_of_sound)(
      kDopplerRange, space.doppler)(kAirRange, space.air_absorption)(kSizeRange, space.pan_width);
}

Check check(const ZoneShape& zone) {
  return Check()(kSendRange, zone.send.level)(kCoordinateRange, zone.position)(kSizeRange, zone.size)(
      kSizeRange, zone.radius)(kEdgeRange, zone.edge);
}

Config checked(Config config, const Logger& logger) {
  const Config defaults;
  const auto mend = [&](int Config::*field, const Range& range) {
    if (range.holds(config.*field)) return;
    logger.error(fmt::format("config: {}; using {}", range.complaint(config.*field), defaults.*field));
    config.*field = defaults.*field;
  };
  mend(&Config::rate, {"rate", kMinEngineRate, kMaxEngineRate});
  mend(&Config::channels, {"channels", 0, kMaxChannels});
  mend(&Config::max_voices, {"max_voices", 1, kMaxVoices});
  mend(&Config::max_heard, {"max_heard", 1, kMaxVoices});
  mend(&Config::max_queued, {"max_queued", 16, 1 << 24});
  mend(&Config::max_scheduled, {"max_scheduled", 16, 1 << 24});
  config.files = std::make_shared<PackFiles>(config.files ? config.files : native_file_system());
  config.max_heard = std::min({config.max_heard, config.max_voices, kMostHeard});
  if (const Range range{"latency", kMinLatency.count(), kMaxLatency.count()}; !range.holds(config.latency.count())) {
    logger.error(
        fmt::format("config: {}; using {}", range.complaint(config.latency.count()), defaults.latency.count()));
    config.latency = defaults.latency;
  }
  return config;
}

}  // namespace sori

#include "engine/checks.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace sori {
namespace {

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
  return check;
}

Check check(const SoundSettings& settings) {
  Check check;
  check(kVolumeRange, settings.volume)(kPitchRange, settings.pitch)(kPanRange, settings.pan);
  check(kPositionRange, settings.from.count())(kFadeRange, settings.fade.count());
  check(kPriorityRange, settings.priority)(kLoopCountRange, settings.loop_count);
  check(kOverlapRange, settings.overlap_gain.value_or(1));
  check_region(check, settings.loop_region);
  return check;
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
  config.max_heard = std::min(config.max_heard, config.max_voices);
  if (const Range range{"latency", 0, 2}; !range.holds(config.latency.count())) {
    logger.error(
        fmt::format("config: {}; using {}", range.complaint(config.latency.count()), defaults.latency.count()));
    config.latency = defaults.latency;
  }
  return config;
}

}  // namespace sori

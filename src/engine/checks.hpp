#pragma once

#include <cmath>
#include <optional>
#include <string>

#include "base/curve.hpp"
#include "base/logger.hpp"
#include "base/ranges.hpp"
#include "sori/config.hpp"
#include "sori/sound.hpp"
#include "sori/voice.hpp"

namespace sori {

/// The values that an argument may take. NaN is in no range.
struct Range {
  const char* name;
  double low;
  double high;

  bool holds(double value) const { return value >= low && value <= high; }
  std::string complaint(double value) const;
};

inline constexpr Range kVolumeRange{"volume", 0, kMaxVolume};
inline constexpr Range kPitchRange{"pitch", kMinPitch, kMaxPitch};
/// Anything further out than -1 or 1 is taken as that, since games work pan out from positions.
inline constexpr Range kPanRange{"pan", -1e30, 1e30};
inline constexpr Range kFadeRange{"fade", 0, kMaxFade.count()};
inline constexpr Range kPositionRange{"position", -kMaxPosition.count(), kMaxPosition.count()};

inline constexpr Range kCoordinateRange{"a coordinate", -kMaxCoordinate, kMaxCoordinate};
inline constexpr Range kFrequencyRange{"a filter's frequency", 0, kMaxFilterHz};
inline constexpr Range kOcclusionRange{"occlusion", 0, 1};
inline constexpr Range kSendRange{"a send's level", 0, kMaxSendLevel};
inline constexpr Range kParameterRange{"a parameter", -kMaxParameter, kMaxParameter};
inline constexpr Range kListenerRange{"the index", 0, kMaxListeners - 1};
inline constexpr Range kListenerCountRange{"the count", 1, kMaxListeners};
inline constexpr Range kSpeakersRange{"the number of speakers", 0, kMaxChannels};

inline bool is_coordinate(Vec3 v) {
  return std::abs(v.x) <= kMaxCoordinate && std::abs(v.y) <= kMaxCoordinate && std::abs(v.z) <= kMaxCoordinate;
}

/// Finds the first value that is out of its range, without spending anything on the message until there is one.
class Check {
 public:
  Check& operator()(const Range& range, double value) {
    if (!range.holds(value) && broken_ == nullptr) [[unlikely]] {
      broken_ = &range;
      value_ = value;
    }
    return *this;
  }

  Check& operator()(const Range& range, Vec3 v) { return (*this)(range, v.x)(range, v.y)(range, v.z); }

  bool passed() const { return broken_ == nullptr; }
  std::string complaint() const { return broken_->complaint(value_); }

 private:
  const Range* broken_ = nullptr;
  double value_ = 0;
};

Check check(const PlayOptions& options);
Check check(const SoundSettings& settings);
Check check(const Space& space);
Check check(const ZoneShape& zone);

/// The config with each value that is out of range logged and replaced.
Config checked(Config config, const Logger& logger);

}  // namespace sori

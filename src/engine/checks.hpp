#pragma once

#include <cmath>
#include <optional>
#include <string>

#include "base/logger.hpp"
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

  bool passed() const { return broken_ == nullptr; }
  std::string complaint() const { return broken_->complaint(value_); }

 private:
  const Range* broken_ = nullptr;
  double value_ = 0;
};

Check check(const PlayOptions& options);
Check check(const SoundSettings& settings);

/// The config with each value that is out of range logged and replaced.
Config checked(Config config, const Logger& logger);

}  // namespace sori

#pragma once

#include <cstdint>

namespace sori {

/// How many voices one play may start.
inline constexpr int kMaxLayers = 64;
/// The mixer looks at each of a sound's tags whenever it works out a voice's gain.
inline constexpr int kMaxTagsPerSound = 256;

/// Who gives way, among voices of equal priority, when a sound or a bus has all the voices that it may.
enum class Steal : std::uint8_t { kOldest, kQuietest, kNone };

struct InstanceLimit {
  /// 0 for no limit.
  int most = 0;
  Steal steal = Steal::kOldest;
};

}  // namespace sori

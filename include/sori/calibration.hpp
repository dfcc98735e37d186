#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <string_view>

#include "sori/export.h"
#include "sori/result.hpp"
#include "sori/tempo_map.hpp"
#include "sori/units.hpp"

namespace sori {

inline constexpr Seconds kMaxOffset{1};
inline constexpr std::size_t kMaxCalibrationBytes = 1 << 20;
inline constexpr int kMinTaps = 4;

/// For each output, how much later the player hears it than it claims. An offset may be negative.
class SORI_API Calibration {
 public:
  /// 0 for an output that has none.
  Seconds offset(std::string_view device_id) const;
  /// Rounds to a microsecond. An offset beyond kMaxOffset is refused.
  Result<> set_offset(std::string_view device_id, Seconds offset);

  /// A few lines of text, for the game to keep with its settings.
  std::string to_text() const;
  /// Reads such text. Empty text has no offsets. An error names the line.
  static Result<Calibration> from_text(std::string_view text);

  bool operator==(const Calibration&) const = default;

 private:
  std::map<std::string, Seconds, std::less<>> offsets_;
};

struct TapResult {
  /// How late the taps were.
  Seconds offset{0};
  /// The standard deviation of the taps that counted. People manage 10 to 30 ms.
  Seconds spread{0};
  /// How many counted. The others were strays.
  int taps = 0;
};

/// Measures how late a player taps along to the beat. `taps` are song times, from SongClock::time_at. Missed beats
/// and stray taps do no harm. It finds from a quarter of a beat early to three quarters late, and fails, saying why,
/// if too few taps agree.
SORI_API Result<TapResult> measure_taps(std::span<const Seconds> taps, const TempoMap& tempo);

}  // namespace sori

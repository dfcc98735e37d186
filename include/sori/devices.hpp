#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sori/backend.hpp"
#include "sori/calibration.hpp"
#include "sori/export.h"
#include "sori/result.hpp"
#include "sori/units.hpp"

namespace sori {

inline constexpr Seconds kMinLatency{0.001};
inline constexpr Seconds kMaxLatency{0.5};

/// An engine's outputs, as Engine::devices returns them. Any thread may call it, and no call waits for a device: a
/// change is made in the background, and kActiveDeviceChanged follows. Only Output::kDevice has any outputs.
class SORI_API Devices {
 public:
  virtual std::vector<DeviceInfo> list() const = 0;
  /// The output that is playing. Nothing while the engine runs silently or is suspended.
  virtual std::optional<DeviceInfo> active() const = 0;

  /// Plays on the listed output with this id or name whenever it is there, and on the default while it is not.
  /// An empty string goes back to following the system's default.
  virtual Result<> choose(std::string_view id_or_name) = 0;
  /// What to save, and to give as Config::device next time. Empty while following the default.
  virtual std::string chosen() const = 0;

  /// How long a frame takes from being mixed to being heard, as measured lately. It leaves out the calibration.
  virtual Seconds latency() const = 0;
  /// Reopens the output with this much buffer. See Config::latency.
  virtual Result<> set_latency(Seconds latency) = 0;

  /// The offsets of all outputs. The active one's is in force in the song clock and in heard positions.
  virtual Calibration calibration() const = 0;
  virtual void set_calibration(Calibration calibration) = 0;
  /// Adds to the active output's offset. Give it what TapResult::offset measured under the present calibration.
  virtual Result<> adjust_offset(Seconds change) = 0;

 protected:
  ~Devices() = default;
};

}  // namespace sori

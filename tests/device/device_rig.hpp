#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "sori/devices.hpp"
#include "sori/engine.hpp"
#include "sori/song_clock.hpp"
#include "support/signals.hpp"
#include "support/simulated_backend.hpp"
#include "support/temp_dir.hpp"

namespace sori::test {

/// An engine on simulated devices, in simulated time.
class DeviceRig {
 public:
  explicit DeviceRig(const std::vector<SimulatedDevice>& devices, Config config = {}, std::uint32_t seed = 1);

  HostTime now() const { return backend->clock().now(); }
  void run(Seconds duration) const { backend->clock().sleep(duration); }
  /// The id of the active output, or "none".
  std::string active() const;
  /// Each notification as a word: "list", "active:ID" or "finished".
  std::vector<std::string> news() const;

  /// A 200 Hz tone at half scale in both channels, for ever.
  Voice play_tone() const;
  /// A clip that tells its own position, at any volume: it is the ratio of its channels.
  Voice play_ruler(const PlayOptions& options = {}) const;
  /// The position of the ruler that is leaving the speaker, if one is.
  std::optional<Seconds> truth() const;

  static constexpr Seconds kRulerLength{20};

  std::shared_ptr<SimulatedBackend> backend;
  std::vector<std::string> warnings;
  std::unique_ptr<Engine> engine;
};

/// The samples of DeviceRig::play_ruler.
const Samples& ruler_samples();

/// Returns its path.
std::string write_stereo_wav(const TempDir& folder, const Samples& samples);

/// No bend in play_tone(), faded or not, is this sharp.
inline constexpr double kToneBend = 0.002;

}  // namespace sori::test

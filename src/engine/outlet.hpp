#pragma once

#include <cstdint>
#include <optional>

#include "engine/core.hpp"

namespace sori {

/// Where an engine's mix goes, and when it is heard. The engine calls it from any thread, without its own lock.
class Outlet {
 public:
  /// The rest of the core is ready, and may be pulled from at once.
  explicit Outlet(EngineCore& core) : core_(core) {}

  int channels() const { return core_.config.channels == 0 ? 2 : core_.config.channels; }
  /// The engine frame that the player hears now.
  Frame heard_frame() const { return core_.renderer.delivered(); }
  HostTime time_of(Frame /*frame*/) const { return std::chrono::steady_clock::now(); }
  /// How far the mixer may get between a caller reading its frontier and that caller's command arriving.
  Frame lead() const { return 0; }
  std::uint64_t underruns() const { return 0; }
  /// What the output does to the mix besides the master volume: 0 while muted for want of focus.
  float gain() const { return 1; }
  /// Notifications about devices and beats.
  std::optional<Notification> poll() { return std::nullopt; }

 private:
  EngineCore& core_;
};

}  // namespace sori

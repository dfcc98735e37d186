#pragma once

#include <atomic>
#include <mutex>

#include "dice.hpp"
#include "ear.hpp"
#include "sori/backend.hpp"

namespace sori::soak {

/// Outputs that come, go, refuse, stall and die, on real threads and in real time. SimulatedBackend runs everything on
/// its caller's thread, where there can be no race.
class FlakyBackend final : public Backend {
 public:
  explicit FlakyBackend(Ear& ear) : ear_(ear) { mend(); }

  std::vector<DeviceInfo> devices() override;
  Result<std::unique_ptr<DeviceStream>> open(const StreamRequest& request, StreamSource& source) override;

  /// Makes one thing happen to the outputs. Any thread.
  void upset(Dice& dice);
  /// Makes sure that there is an output that works.
  void mend();
  /// Leaves one output, always the same, and returns it.
  DeviceInfo simplify();
  int streams_opened() const { return opened_; }

 private:
  class Stream;

  Ear& ear_;
  std::mutex mutex_;
  std::vector<DeviceInfo> devices_;
  bool refuses_ = false;
  // The stream takes these up.
  std::atomic<bool> dies_{false};
  std::atomic<int> stall_ms_{0};
  std::atomic<int> opened_{0};
};

}  // namespace sori::soak

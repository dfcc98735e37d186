#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <mutex>
#include <optional>

#include "device/playout.hpp"
#include "sori/devices.hpp"
#include "sori/notification.hpp"

namespace sori {

/// The output with this id, or else with this name.
const DeviceInfo* find_device(const std::vector<DeviceInfo>& devices, std::string_view id_or_name);

/// Where the game leaves its wishes and the supervisor leaves the facts, so that neither waits for the other.
class DeviceBoard final : public Devices {
 public:
  struct Wishes {
    std::string device;
    Seconds latency{0};
    /// It grows with each call that changes them.
    std::uint64_t revision = 0;
  };

  /// `on_wish` is called after each change of the wishes.
  DeviceBoard(Playout& playout, Wishes wishes, std::function<void()> on_wish);

  std::vector<DeviceInfo> list() const override;
  std::optional<DeviceInfo> active() const override;
  Result<> choose(std::string_view id_or_name) override;
  std::string chosen() const override { return wishes().device; }
  Seconds latency() const override { return playout_.latency; }
  Result<> set_latency(Seconds latency) override;
  Calibration calibration() const override;
  void set_calibration(Calibration calibration) override;
  Result<> adjust_offset(Seconds change) override;

  Wishes wishes() const;
  void post_list(std::vector<DeviceInfo> devices);
  void post_active(std::optional<DeviceInfo> device);
  /// What was posted until now is how things were at the start, and not news.
  void start_notifying();
  std::optional<Notification> poll();

 private:
  // These need the lock.
  void notify(Notification::Kind kind, std::string text);
  void apply_calibration();

  Playout& playout_;
  std::function<void()> on_wish_;
  mutable std::mutex mutex_;
  Wishes wishes_;
  Calibration calibration_;
  std::vector<DeviceInfo> devices_;
  std::optional<DeviceInfo> active_;
  bool notifying_ = false;
  std::deque<Notification> notifications_;
};

}  // namespace sori

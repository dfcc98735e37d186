#include "device/device_board.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace sori {
namespace {

/// Past this the oldest go. The newest tell how things stand.
constexpr std::size_t kMostDeviceNotifications = 64;

std::string describe_devices(const std::vector<DeviceInfo>& devices) {
  if (devices.empty()) return "there are none";
  std::string text;
  for (const DeviceInfo& device : devices) {
    text += fmt::format("{}\"{}\" ({})", text.empty() ? "the outputs are " : ", ", device.id, device.name);
  }
  return text;
}

}  // namespace

const DeviceInfo* find_device(const std::vector<DeviceInfo>& devices, std::string_view id_or_name) {
  if (id_or_name.empty()) return nullptr;
  auto found = std::ranges::find(devices, id_or_name, &DeviceInfo::id);
  if (found == devices.end()) found = std::ranges::find(devices, id_or_name, &DeviceInfo::name);
  return found == devices.end() ? nullptr : &*found;
}

DeviceBoard::DeviceBoard(Playout& playout, Wishes wishes, std::function<void()> on_wish)
    : playout_(playout), on_wish_(std::move(on_wish)), wishes_(std::move(wishes)) {}

std::vector<DeviceInfo> DeviceBoard::list() const {
  const std::scoped_lock lock(mutex_);
  return devices_;
}

std::optional<DeviceInfo> DeviceBoard::active() const {
  const std::scoped_lock lock(mutex_);
  return active_;
}

DeviceBoard::Wishes DeviceBoard::wishes() const {
  const std::scoped_lock lock(mutex_);
  return wishes_;
}

Result<> DeviceBoard::choose(std::string_view id_or_name) {
  {
    const std::scoped_lock lock(mutex_);
    const DeviceInfo* device = find_device(devices_, id_or_name);
    if (!device && !id_or_name.empty()) {
      return fail(fmt::format("no output is called \"{}\": {}", id_or_name, describe_devices(devices_)));
    }
    if (device && device->id != id_or_name && std::ranges::count(devices_, id_or_name, &DeviceInfo::name) > 1) {
      return fail(
          fmt::format("several outputs are called \"{}\", so give an id: {}", id_or_name, describe_devices(devices_)));
    }
    wishes_.device = device ? device->id : "";
    ++wishes_.revision;
  }
  on_wish_();
  return {};
}

Result<> DeviceBoard::set_latency(Seconds latency) {
  if (std::isnan(latency.count()) || latency < kMinLatency || latency > kMaxLatency) {
    return fail(fmt::format("a latency of {} s is not between {} and {}", latency.count(), kMinLatency.count(),
                            kMaxLatency.count()));
  }
  {
    const std::scoped_lock lock(mutex_);
    wishes_.latency = latency;
    ++wishes_.revision;
  }
  on_wish_();
  return {};
}

Calibration DeviceBoard::calibration() const {
  const std::scoped_lock lock(mutex_);
  return calibration_;
}

void DeviceBoard::set_calibration(Calibration calibration) {
  const std::scoped_lock lock(mutex_);
  calibration_ = std::move(calibration);
  apply_calibration();
}

Result<> DeviceBoard::adjust_offset(Seconds change) {
  const std::scoped_lock lock(mutex_);
  if (!active_) return fail("no output is active, so there is none to calibrate");
  Result<> result = calibration_.set_offset(active_->id, calibration_.offset(active_->id) + change);
  apply_calibration();
  return result;
}

// The last output's offset stays while there is none, so that the song does not jump at a suspension or a restart.
void DeviceBoard::apply_calibration() {
  if (active_) playout_.set_offset(calibration_.offset(active_->id));
}

void DeviceBoard::post_list(std::vector<DeviceInfo> devices) {
  const std::scoped_lock lock(mutex_);
  if (devices == devices_) return;
  devices_ = std::move(devices);
  notify(Notification::Kind::kDevicesChanged, {});
}

void DeviceBoard::post_active(std::optional<DeviceInfo> device) {
  const std::scoped_lock lock(mutex_);
  const std::string id = device ? device->id : "";
  if (id != (active_ ? active_->id : "")) notify(Notification::Kind::kActiveDeviceChanged, id);
  active_ = std::move(device);
  apply_calibration();
}

void DeviceBoard::start_notifying() {
  const std::scoped_lock lock(mutex_);
  notifying_ = true;
}

void DeviceBoard::notify(Notification::Kind kind, std::string text) {
  if (!notifying_) return;
  if (notifications_.size() == kMostDeviceNotifications) notifications_.pop_front();
  const HostTime now = playout_.clock().now();
  notifications_.push_back({.kind = kind,
                            .frame = static_cast<Frame>(playout_.heard().frame_at(now)),
                            .time = now,
                            .text = std::move(text)});
}

std::optional<Notification> DeviceBoard::poll() {
  const std::scoped_lock lock(mutex_);
  if (notifications_.empty()) return std::nullopt;
  Notification next = std::move(notifications_.front());
  notifications_.pop_front();
  return next;
}

}  // namespace sori

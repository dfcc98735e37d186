#include "device/device_choice.hpp"

#include <algorithm>
#include <utility>

#include "sori/config.hpp"

namespace sori {
namespace {

constexpr Seconds kRetryStep{0.15};
constexpr Seconds kLongestRetry{0.6};
/// Trying an output again interrupts the one that stands in for it, so that is done seldom, and not for ever.
constexpr Seconds kInterruptingRetryStep{2};
constexpr int kMostInterruptingRetries = 3;

/// This many underruns in this time double the buffer, up to a limit.
constexpr std::uint64_t kTooManyUnderruns = 5;
constexpr Seconds kUnderrunWindow{10};
constexpr Seconds kLongestGrownLatency{0.08};

}  // namespace

void DeviceChoice::update(DeviceBoard::Wishes wishes, std::vector<DeviceInfo> devices) {
  if (wishes.revision != wishes_.revision) grown_latency_ = Seconds(0);
  if (wishes.revision != wishes_.revision || devices != devices_) setbacks_.clear();
  wishes_ = std::move(wishes);
  devices_ = std::move(devices);
}

std::vector<const DeviceInfo*> DeviceChoice::candidates(const std::string& playing, HostTime now) const {
  const DeviceInfo* current = find_device(devices_, playing);
  const DeviceInfo* usual = current ? current : devices_.empty() ? nullptr : devices_.data();
  if (const auto marked = std::ranges::find(devices_, true, &DeviceInfo::is_default); marked != devices_.end()) {
    usual = &*marked;
  }
  std::vector<const DeviceInfo*> result;
  for (const DeviceInfo* device : {find_device(devices_, wishes_.device), usual, current}) {
    if (!device || std::ranges::count(result, device) > 0) continue;
    if (device == current || may_try(device->id, current != nullptr, now)) result.push_back(device);
  }
  return result;
}

bool DeviceChoice::may_try(const std::string& id, bool interrupts, HostTime now) const {
  const auto found = setbacks_.find(id);
  if (found == setbacks_.end()) return true;
  const auto [count, last] = found->second;
  if (interrupts) return count <= kMostInterruptingRetries && now - last >= count * kInterruptingRetryStep;
  return now - last >= std::min(count * kRetryStep, kLongestRetry);
}

StreamRequest DeviceChoice::request_for(const DeviceInfo& device) const {
  const int own_channels = device.channels > 0 ? std::min(device.channels, kMaxChannels) : 2;
  const bool own_rate = device.rate >= kMinEngineRate && device.rate <= kMaxEngineRate;
  return {device.id, own_rate ? device.rate : engine_rate_, channels_ > 0 ? channels_ : own_channels,
          std::max(wishes_.latency, grown_latency_)};
}

int DeviceChoice::note_setback(const std::string& id, HostTime now) {
  Setback& setback = setbacks_[id];
  setback.last = now;
  return ++setback.count;
}

bool DeviceChoice::note_underruns(std::uint64_t count, HostTime now) {
  const Seconds latency = std::max(wishes_.latency, grown_latency_);
  const bool grow = count - underruns_before_ >= kTooManyUnderruns && latency < kLongestGrownLatency;
  if (grow) grown_latency_ = std::min(2 * latency, kLongestGrownLatency);
  if (grow || now >= counting_until_) {
    underruns_before_ = count;
    counting_until_ = after(now, kUnderrunWindow);
  }
  return grow;
}

}  // namespace sori

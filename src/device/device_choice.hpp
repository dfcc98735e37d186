#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "device/device_board.hpp"

namespace sori {

/// Which outputs to try and with what stream, from the game's wishes and from what has gone wrong so far.
class DeviceChoice {
 public:
  /// `channels` of 0 follows the device.
  DeviceChoice(int engine_rate, int channels) : engine_rate_(engine_rate), channels_(channels) {}

  void update(DeviceBoard::Wishes wishes, std::vector<DeviceInfo> devices);
  const std::vector<DeviceInfo>& devices() const { return devices_; }
  bool is_chosen(const DeviceInfo& device) const { return &device == find_device(devices_, wishes_.device); }

  /// Best first: the chosen output, the default, and the one that is `playing`, if any.
  std::vector<const DeviceInfo*> candidates(const std::string& playing, HostTime now) const;
  StreamRequest request_for(const DeviceInfo& device) const;

  /// The output could not be opened, or did not keep playing. Returns how many times in a row that has happened.
  int note_setback(const std::string& id, HostTime now);
  void note_success(const std::string& id) { setbacks_.erase(id); }
  /// Takes the running count of underruns. Returns true if there were so many that it now asks for a longer buffer.
  bool note_underruns(std::uint64_t count, HostTime now);

 private:
  struct Setback {
    int count = 0;
    HostTime last;
  };

  bool may_try(const std::string& id, bool interrupts, HostTime now) const;

  int engine_rate_;
  int channels_;
  DeviceBoard::Wishes wishes_;
  std::vector<DeviceInfo> devices_;
  std::map<std::string, Setback> setbacks_;
  Seconds grown_latency_{0};
  std::uint64_t underruns_before_ = 0;
  HostTime counting_until_ = HostTime::min();
};

}  // namespace sori

#pragma once

#include <cstdint>
#include <random>
#include <span>
#include <string>
#include <vector>

#include "sori/backend.hpp"
#include "support/simulated_clock.hpp"

namespace sori::test {

/// An output with the faults of real ones. Its fields may be changed while it plays.
struct SimulatedDevice {
  std::string id;
  int rate = 48'000;
  int channels = 2;
  /// 0 takes what the engine asks for. Each callback is a random tenth to half of it.
  Seconds buffer{0};
  /// The delay after the buffer, as of a wireless link.
  Seconds delay{0};
  /// Callbacks come up to this much late.
  Seconds jitter{0};
  /// Whether it tells when frames are heard from the time of the callback, jitter and all, or from its true position.
  bool guesses = false;
  /// How fast its crystal runs, in parts per million.
  double ppm = 0;
  Seconds start_time{0};
  bool refuses = false;
};

/// Devices in simulated time, with a record of what left the speakers and when.
class SimulatedBackend final : public Backend {
 public:
  /// What one callback got.
  struct Chunk {
    std::string device;
    HostTime heard_at;
    double rate;
    int channels;
    std::vector<float> samples;
  };

  explicit SimulatedBackend(std::uint32_t seed = 1) : random_(seed) {}

  std::vector<DeviceInfo> devices() override;
  Result<std::unique_ptr<DeviceStream>> open(const StreamRequest& request, StreamSource& source) override;
  HostClock& clock() override { return clock_; }

  /// The first to be plugged in is the default, until another is made so.
  void plug(SimulatedDevice device) { devices_.push_back(std::move(device)); }
  /// A stream on it fails, or with `quietly` just stops asking for frames.
  void unplug(const std::string& id, bool quietly = false);
  void set_default(const std::string& id) { default_ = id; }
  SimulatedDevice* find(const std::string& id);
  /// The open stream makes no callback for this long.
  void stall(Seconds duration);
  void kill_stream();
  /// Moves the open stream, as a player can in the system's mixer.
  void move_stream(const std::string& id);

  bool is_open() const { return stream_ != nullptr; }
  /// Every stream that was opened.
  const std::vector<StreamRequest>& requests() const { return requests_; }
  /// The frame that leaves a speaker at that time. Empty if none does.
  std::span<const float> heard_at(HostTime time) const;
  /// One channel of all that a device has played from `since` until now.
  std::vector<float> played(const std::string& id, HostTime since = {}, int channel = 0);

 private:
  class Stream;

  SimulatedClock clock_;
  std::mt19937 random_;
  std::vector<SimulatedDevice> devices_;
  std::string default_;
  Stream* stream_ = nullptr;
  std::vector<StreamRequest> requests_;
  std::vector<Chunk> chunks_;
};

}  // namespace sori::test

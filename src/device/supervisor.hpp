#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <string>

#include "base/logger.hpp"
#include "device/device_board.hpp"
#include "device/device_choice.hpp"
#include "device/device_feed.hpp"
#include "device/silent_output.hpp"

namespace sori {

/// Keeps the mix on the best output there is, or else on the silent one. All that can block happens on its worker.
class Supervisor {
 public:
  /// `channels` of 0 follows the device. With no `backend` it only runs the silent output.
  Supervisor(Playout& playout, DeviceBoard& board, Backend* backend, int channels, const Logger& log);
  ~Supervisor() { stop(); }
  Supervisor(const Supervisor&) = delete;
  Supervisor& operator=(const Supervisor&) = delete;

  /// Waits a short while for the first output to play.
  void start();
  /// Fades out, and waits until that has been heard.
  void stop();
  /// Waits a short while for the device to be released.
  void suspend();
  void resume();
  /// Makes it look at the wishes and the devices now.
  void wake();

 private:
  HostTime step();
  void check_stream();
  void place_stream();
  bool stream_serves(const DeviceInfo& device);
  bool open(const DeviceInfo& device);
  void close();
  void drop_stream();
  void wait_for_step(Seconds limit);
  void wait_until(Seconds limit, const std::function<bool()>& done);

  Playout& playout_;
  HostClock& clock_;
  DeviceBoard& board_;
  Backend* backend_;
  const Logger& log_;
  SilentOutput silent_;
  std::atomic<std::uint64_t> steps_asked_{0};
  std::atomic<std::uint64_t> steps_answered_{0};

  // These belong to the worker.
  DeviceChoice choice_;
  HostTime eager_until_;
  StreamRequest request_;
  HostTime opened_at_;
  /// Not the request's device, if the system has moved the stream.
  std::string playing_on_;
  std::unique_ptr<DeviceFeed> feed_;
  std::unique_ptr<DeviceStream> stream_;

  std::mutex worker_mutex_;
  std::unique_ptr<Repeater> worker_;
};

}  // namespace sori

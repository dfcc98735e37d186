#pragma once

#include <chrono>
#include <condition_variable>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

#include "meters/probe.hpp"

namespace sori {

/// A thread that keeps probes caught up until they close. It starts with the first, and sleeps while there is none.
class Pump {
 public:
  explicit Pump(std::chrono::milliseconds period) : period_(period) {}

  /// One thread at a time.
  void add(std::shared_ptr<Probe> probe);

 private:
  void run(const std::stop_token& stop);

  const std::chrono::milliseconds period_;
  std::mutex mutex_;
  std::condition_variable_any wake_;
  std::vector<std::shared_ptr<Probe>> arrivals_;
  std::jthread thread_;
};

}  // namespace sori

#pragma once

#include <chrono>
#include <memory>
#include <mutex>
#include <vector>

#include "meters/probe.hpp"
#include "sori/host_clock.hpp"

namespace sori {

/// A thread that keeps probes caught up until they close. It starts with the first, and sleeps while there is none.
class Pump {
 public:
  explicit Pump(std::chrono::milliseconds period) : period_(period) {}

  /// One thread at a time.
  void add(std::shared_ptr<Probe> probe);

 private:
  HostTime catch_up();

  const std::chrono::milliseconds period_;
  std::mutex mutex_;
  std::vector<std::shared_ptr<Probe>> arrivals_;
  std::vector<std::shared_ptr<Probe>> probes_;
  std::unique_ptr<Repeater> thread_;
};

}  // namespace sori

#pragma once

#include <atomic>
#include <vector>

#include "sori/host_clock.hpp"

namespace sori::test {

/// Time that passes only in sleep(), which runs the jobs that fall due on the caller's thread. A job may sleep too,
/// and the others go on meanwhile, as they would on threads of their own.
class SimulatedClock final : public HostClock {
 public:
  HostTime now() override { return now_; }
  void sleep(Seconds duration) override;
  std::unique_ptr<Repeater> repeat(std::function<HostTime()> job) override;

 private:
  class Job;

  std::atomic<HostTime> now_{HostTime(std::chrono::hours(100))};
  std::vector<Job*> jobs_;
};

}  // namespace sori::test

#pragma once

#include <functional>
#include <memory>

#include "sori/export.h"
#include "sori/units.hpp"

namespace sori {

/// A job that runs again and again. Destroying it waits for a run that is under way.
class SORI_API Repeater {
 public:
  virtual ~Repeater() = default;

  /// Makes the next run happen as soon as it can. Any thread.
  virtual void wake() = 0;
};

/// The time and the threads that an engine's output runs on. A port replaces it to make those threads its own way,
/// and a test to run in simulated time. Any thread may call it.
class SORI_API HostClock {
 public:
  virtual ~HostClock() = default;

  /// It never goes back, and never locks: the audio thread calls it.
  virtual HostTime now() = 0;
  virtual void sleep(Seconds duration) = 0;
  /// Runs `job` in the background: at once, and then whenever the time that it returned comes. It may block without
  /// holding up other jobs.
  virtual std::unique_ptr<Repeater> repeat(std::function<HostTime()> job) = 0;
};

/// std::chrono::steady_clock, with a thread for each job.
SORI_API HostClock& steady_host_clock();

/// The moment `duration` after `time`.
inline HostTime after(HostTime time, Seconds duration) {
  return time + std::chrono::duration_cast<HostTime::duration>(duration);
}

}  // namespace sori

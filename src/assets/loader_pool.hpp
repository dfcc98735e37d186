#pragma once

#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <mutex>
#include <thread>
#include <vector>

namespace sori {

/// Runs jobs in the order given, on up to a thread per core. Threads start as they are needed.
class LoaderPool {
 public:
  ~LoaderPool() { close(); }

  /// Returns a number above 0 that stands for the job.
  std::int64_t add(std::function<void()> job);
  /// Puts a job that has not begun ahead of all that were not hurried.
  void hurry(std::int64_t job);
  /// Drops a job that has not begun.
  void cancel(std::int64_t job);
  /// Returns once no job is waiting or running.
  void wait();
  /// Drops the jobs that have not begun and all later ones, and waits for the rest.
  void close();

 private:
  static constexpr std::int64_t kHurried = std::int64_t{1} << 62;

  void run();

  std::mutex mutex_;
  std::condition_variable work_;
  std::condition_variable done_;
  /// By number, less kHurried for those that are.
  std::map<std::int64_t, std::function<void()>> jobs_;
  std::int64_t added_ = 0;
  std::vector<std::thread> threads_;
  std::size_t running_ = 0;
  bool closed_ = false;
};

}  // namespace sori

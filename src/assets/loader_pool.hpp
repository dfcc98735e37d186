#pragma once

#include <condition_variable>
#include <cstddef>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace sori {

/// Runs jobs in the order given, on up to a thread per core. Threads start as they are needed.
class LoaderPool {
 public:
  ~LoaderPool() { close(); }

  void add(std::function<void()> job);
  /// Returns once no job is waiting or running.
  void wait();
  /// Drops the jobs that have not begun and all later ones, and waits for the rest.
  void close();

 private:
  void run();

  std::mutex mutex_;
  std::condition_variable work_;
  std::condition_variable done_;
  std::deque<std::function<void()>> jobs_;
  std::vector<std::thread> threads_;
  std::size_t running_ = 0;
  bool closed_ = false;
};

}  // namespace sori

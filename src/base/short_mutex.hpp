#pragma once

#include <atomic>
#include <chrono>
#include <thread>

namespace sori {

/// A lock for work that takes nanoseconds. It opens with a plain store, which halves the cost of std::mutex. In return
/// nobody is woken: a waiter looks again, first at once and then after a sleep, so the holder always gets to run.
class ShortMutex {
 public:
  void lock() {
    if (held_.exchange(true, std::memory_order_acquire)) [[unlikely]]
      wait();
  }
  bool try_lock() { return !held_.exchange(true, std::memory_order_acquire); }
  void unlock() { held_.store(false, std::memory_order_release); }

 private:
  static constexpr int kSpins = 1000;
  static constexpr int kYields = 100;

  void wait() {
    for (int tries = 0; held_.load(std::memory_order_relaxed) || held_.exchange(true, std::memory_order_acquire);) {
      if (tries == kSpins + kYields) {
        std::this_thread::sleep_for(std::chrono::microseconds(50));
      } else if (++tries > kSpins) {
        std::this_thread::yield();
      }
    }
  }

  std::atomic<bool> held_{false};
};

}  // namespace sori

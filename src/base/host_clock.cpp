#include "sori/host_clock.hpp"

#include <condition_variable>
#include <mutex>
#include <thread>
#include <utility>

namespace sori {
namespace {

// Not a std::jthread: in MinGW's g++ 12, a wait on its stop token can miss the stop and hang.
class ThreadRepeater final : public Repeater {
 public:
  explicit ThreadRepeater(std::function<HostTime()> job) : job_(std::move(job)), thread_([this] { run(); }) {}

  ~ThreadRepeater() override {
    raise(stopping_);
    thread_.join();
  }

  void wake() override { raise(woken_); }

 private:
  void raise(bool& flag) {
    const std::scoped_lock lock(mutex_);
    flag = true;
    raised_.notify_one();
  }

  void run() {
    for (;;) {
      const HostTime next = job_();
      std::unique_lock lock(mutex_);
      raised_.wait_until(lock, next, [this] { return woken_ || stopping_; });
      if (stopping_) return;
      woken_ = false;
    }
  }

  std::function<HostTime()> job_;
  std::mutex mutex_;
  std::condition_variable raised_;
  bool woken_ = false;
  bool stopping_ = false;
  std::thread thread_;
};

class SteadyHostClock final : public HostClock {
 public:
  HostTime now() override { return HostTime::clock::now(); }
  void sleep(Seconds duration) override { std::this_thread::sleep_for(duration); }
  std::unique_ptr<Repeater> repeat(std::function<HostTime()> job) override {
    return std::make_unique<ThreadRepeater>(std::move(job));
  }
};

}  // namespace

HostClock& steady_host_clock() {
  static SteadyHostClock clock;
  return clock;
}

}  // namespace sori

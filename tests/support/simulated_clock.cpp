#include "support/simulated_clock.hpp"

#include <algorithm>
#include <utility>

namespace sori::test {

class SimulatedClock::Job final : public Repeater {
 public:
  Job(SimulatedClock& clock, std::function<HostTime()> work)
      : clock_(clock), work_(std::move(work)), due_(clock.now()) {
    clock_.jobs_.push_back(this);
  }
  ~Job() override { std::erase(clock_.jobs_, this); }

  void wake() override { due_ = clock_.now_; }
  HostTime due() const { return running_ ? HostTime::max() : due_; }

  void run() {
    running_ = true;
    due_ = HostTime::max();
    const HostTime next = work_();
    due_ = std::min(due_, next);
    running_ = false;
  }

 private:
  SimulatedClock& clock_;
  std::function<HostTime()> work_;
  HostTime due_;
  bool running_ = false;
};

void SimulatedClock::sleep(Seconds duration) {
  const HostTime end = after(now(), duration);
  for (;;) {
    const auto next = std::ranges::min_element(jobs_, {}, &Job::due);
    if (next == jobs_.end() || (*next)->due() > end) break;
    now_ = std::max(now(), (*next)->due());
    (*next)->run();
  }
  now_ = std::max(now(), end);
}

std::unique_ptr<Repeater> SimulatedClock::repeat(std::function<HostTime()> job) {
  return std::make_unique<Job>(*this, std::move(job));
}

}  // namespace sori::test

#include "meters/pump.hpp"

#include <algorithm>
#include <iterator>

namespace sori {

void Pump::add(std::shared_ptr<Probe> probe) {
  {
    const std::scoped_lock lock(mutex_);
    arrivals_.push_back(std::move(probe));
  }
  if (!thread_.joinable()) thread_ = std::jthread([this](const std::stop_token& stop) { run(stop); });
  wake_.notify_one();
}

// The audio thread may not wake another, so this one looks for itself.
void Pump::run(const std::stop_token& stop) {
  std::vector<std::shared_ptr<Probe>> probes;
  const auto has_arrivals = [this] { return !arrivals_.empty(); };
  while (!stop.stop_requested()) {
    for (const auto& probe : probes) probe->catch_up();
    std::erase_if(probes, [](const auto& probe) { return probe->is_closed(); });
    std::unique_lock lock(mutex_);
    probes.empty() ? wake_.wait(lock, stop, has_arrivals) : wake_.wait_for(lock, stop, period_, has_arrivals);
    std::ranges::move(arrivals_, std::back_inserter(probes));
    arrivals_.clear();
  }
}

}  // namespace sori

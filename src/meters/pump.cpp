#include "meters/pump.hpp"

#include <algorithm>
#include <iterator>

namespace sori {

void Pump::add(std::shared_ptr<Probe> probe) {
  {
    const std::scoped_lock lock(mutex_);
    arrivals_.push_back(std::move(probe));
  }
  if (!thread_) thread_ = steady_host_clock().repeat([this] { return catch_up(); });
  thread_->wake();
}

// The audio thread may not wake another, so this one looks for itself.
HostTime Pump::catch_up() {
  {
    const std::scoped_lock lock(mutex_);
    std::ranges::move(arrivals_, std::back_inserter(probes_));
    arrivals_.clear();
  }
  for (const auto& probe : probes_) probe->catch_up();
  std::erase_if(probes_, [](const auto& probe) { return probe->is_closed(); });
  return HostTime::clock::now() + (probes_.empty() ? std::chrono::hours(1) : period_);
}

}  // namespace sori

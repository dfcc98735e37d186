#include "support/timing.hpp"

#include <algorithm>
#include <ctime>
#include <limits>

namespace sori::bench {
namespace {

double read_clock(clockid_t clock) {
  timespec now{};
  clock_gettime(clock, &now);
  return static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) * 1e-9;
}

}  // namespace

double thread_seconds() { return read_clock(CLOCK_THREAD_CPUTIME_ID); }
double process_seconds() { return read_clock(CLOCK_PROCESS_CPUTIME_ID); }
double wall_seconds() { return read_clock(CLOCK_MONOTONIC); }

double cpu_seconds_of(const std::function<void()>& work) {
  const double start = thread_seconds();
  work();
  return thread_seconds() - start;
}

std::vector<double> best_of(int rounds, const std::vector<std::function<double()>>& contenders) {
  std::vector<double> best(contenders.size(), std::numeric_limits<double>::infinity());
  for (int round = 0; round < rounds; ++round) {
    for (std::size_t i = 0; i < contenders.size(); ++i) best[i] = std::min(best[i], contenders[i]());
  }
  return best;
}

double quantile(std::vector<double> values, double share) {
  const auto nth = values.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size() - 1));
  std::nth_element(values.begin(), nth, values.end());
  return *nth;
}

}  // namespace sori::bench

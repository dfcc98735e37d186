#pragma once

#include <functional>
#include <vector>

namespace sori::bench {

/// The CPU time that the calling thread, or the whole process, has used.
double thread_seconds();
double process_seconds();
double wall_seconds();

/// The CPU time that `work` takes on this thread.
double cpu_seconds_of(const std::function<void()>& work);

/// Runs the contenders in turn, `rounds` times over, and returns the least that each one returned. Taking turns
/// spreads the machine's moods over all of them.
std::vector<double> best_of(int rounds, const std::vector<std::function<double()>>& contenders);

/// The value that `share` (0 to 1) of the values lie below.
double quantile(std::vector<double> values, double share);

}  // namespace sori::bench

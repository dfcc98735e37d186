#include "faults.hpp"

#include <fmt/core.h>

#include <atomic>
#include <cstdio>

namespace sori::soak {
namespace {

constexpr int kMostFaultsShown = 20;
std::atomic<int> faults{0};

}  // namespace

void report_fault(std::string_view kind, std::string_view detail) {
  if (faults++ < kMostFaultsShown) fmt::print(stderr, "FAULT: {}: {}\n", kind, detail);
}

int fault_count() { return faults; }

}  // namespace sori::soak

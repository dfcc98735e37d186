#pragma once

#include <functional>
#include <thread>

#include "sori/units.hpp"

namespace sori::test {

/// Whether another thread makes `condition` true in real time. The limit is long enough for a very busy machine.
inline bool eventually(const std::function<bool()>& condition, Seconds limit = Seconds(30)) {
  const HostTime start = HostTime::clock::now();
  while (!condition()) {
    if (HostTime::clock::now() - start > limit) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  return true;
}

}  // namespace sori::test

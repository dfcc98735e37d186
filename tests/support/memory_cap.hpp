#pragma once

#include <cstddef>

#if defined(__linux__) && !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
#include <sys/resource.h>

#include <fstream>
#include <string>
#define SORI_MEMORY_CAP 1
#endif

namespace sori::test {

/// While it lives, allocations fail once the process has grown by this many megabytes. It does nothing outside Linux,
/// or under a sanitizer, which maps terabytes.
class MemoryCap {
#ifdef SORI_MEMORY_CAP
 public:
  explicit MemoryCap(std::size_t megabytes) {
    std::ifstream status("/proc/self/status");
    for (std::string word; status >> word && word != "VmData:";) {
    }
    std::size_t kilobytes = 0;
    status >> kilobytes;
    getrlimit(RLIMIT_DATA, &before_);
    const rlimit cap{(kilobytes << 10) + (megabytes << 20), before_.rlim_max};
    setrlimit(RLIMIT_DATA, &cap);
  }
  ~MemoryCap() { setrlimit(RLIMIT_DATA, &before_); }

 private:
  rlimit before_{};
#else
 public:
  explicit MemoryCap(std::size_t) {}
#endif
};

}  // namespace sori::test

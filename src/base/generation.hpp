#pragma once

#include <atomic>
#include <cstdint>

namespace sori {

/// Hands out the generations of one table's handles. Each table starts far from the others, so that a handle from
/// another engine is as harmless as a stale one.
class Generations {
 public:
  std::uint32_t next() { return ++last_ != 0 ? last_ : ++last_; }

 private:
  static inline std::atomic<std::uint32_t> tables_{0};
  std::uint32_t last_ = tables_++ * 0x9E37'79B9;
};

}  // namespace sori

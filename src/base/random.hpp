#pragma once

#include <cstddef>
#include <cstdint>

namespace sori {

/// SplitMix64. Every sound has one, so it must be small, and unlike the standard distributions it draws the same
/// numbers with any compiler.
class Random {
 public:
  /// Generators of one seed and different streams are independent.
  Random(std::uint64_t seed, std::uint64_t stream) : state_(seed) { state_ = next() ^ stream; }

  /// From `low` up to `high`.
  double between(double low, double high) { return low + (high - low) * static_cast<double>(next() >> 11) * 0x1p-53; }
  std::size_t below(std::size_t count) { return static_cast<std::size_t>((next() >> 32) * count >> 32); }

 private:
  std::uint64_t next() {
    std::uint64_t bits = state_ += 0x9E37'79B9'7F4A'7C15;
    bits = (bits ^ bits >> 30) * 0xBF58'476D'1CE4'E5B9;
    bits = (bits ^ bits >> 27) * 0x94D0'49BB'1331'11EB;
    return bits ^ bits >> 31;
  }

  std::uint64_t state_;
};

}  // namespace sori

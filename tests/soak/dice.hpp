#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <limits>
#include <random>

#include "sori/spatial.hpp"
#include "sori/units.hpp"

namespace sori::soak {

/// Draws arguments: mostly such as a game would give, and now and then one at the edge of its range or beyond it.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : random_(seed) {}

  std::uint64_t bits() { return random_(); }
  int below(std::size_t count) { return static_cast<int>(bits() % count); }
  bool one_in(int count) { return below(count) == 0; }
  float between(float low, float high) { return low + (high - low) * static_cast<float>(below(1 << 20)) / (1 << 20); }
  template <class T>
  T any(std::initializer_list<T> choices) {
    return choices.begin()[below(choices.size())];
  }
  template <class List>
  const auto& any(const List& choices) {
    return choices[below(choices.size())];
  }

  /// No argument may take these.
  float bad() { return any({kNan, kInfinity, -kInfinity, 3e38F, -3e38F}); }
  /// Mostly from `low` to `high`.
  float real(float low, float high) {
    if (!one_in(60)) return between(low, high);
    return one_in(3) ? bad() : any({0.0F, -0.0F, 1e-42F, 1e-6F, 1.0F / 1024, -1.0F, 1.0F, 100.0F, 1e3F, 1e6F, 1e12F});
  }
  /// Mostly from 0 to `count` - 1.
  int whole(int count) {
    return one_in(60) ? any({-1, count, std::numeric_limits<int>::max(), std::numeric_limits<int>::min()})
                      : below(count);
  }
  Vec3 place() { return one_in(20) ? Vec3{} : Vec3{real(-9, 9), real(-3, 3), real(-9, 9)}; }

 private:
  static constexpr float kNan = std::numeric_limits<float>::quiet_NaN();
  static constexpr float kInfinity = std::numeric_limits<float>::infinity();

  std::mt19937_64 random_;
};

}  // namespace sori::soak

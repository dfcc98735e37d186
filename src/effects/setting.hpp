#pragma once

#include <atomic>
#include <bit>
#include <cstdint>

namespace sori {

/// A number that callers set and the audio thread carries out, some changes at once and some on a later frame. It
/// reads as the last change that did not wait, until the audio thread has caught up with that, and then as whatever
/// the audio thread last did.
class Setting {
 public:
  // Callers, one at a time.

  /// The `value` of an order that makes this change. It is a finite double that holds the float and a serial number.
  double message(float value) {
    sent_ = (sent_ + 1) % kSerials;
    return std::bit_cast<double>(std::uint64_t{sent_} << 32 | std::bit_cast<std::uint32_t>(value));
  }

  static float value_in(double message) {
    return std::bit_cast<float>(static_cast<std::uint32_t>(std::bit_cast<std::uint64_t>(message)));
  }

  /// Says that the last message does not wait for a frame.
  void expect(float value) {
    expected_ = value;
    awaited_ = sent_;
  }

  float get() const {
    return heard_.load(std::memory_order_acquire) >= awaited_ ? done_.load(std::memory_order_relaxed) : expected_;
  }

  // Audio thread.

  float receive(double message) {
    const auto bits = std::bit_cast<std::uint64_t>(message);
    const float value = value_in(message);
    const auto serial = static_cast<std::uint32_t>(bits >> 32);
    set(value);
    if (serial > heard_.load(std::memory_order_relaxed)) heard_.store(serial, std::memory_order_release);
    return value;
  }

  void set(float value) { done_.store(value, std::memory_order_relaxed); }

 private:
  static constexpr std::uint32_t kSerials = 1 << 30;

  std::uint32_t sent_ = 0;
  std::uint32_t awaited_ = 0;
  float expected_ = 0;
  std::atomic<std::uint32_t> heard_{0};
  std::atomic<float> done_{0};
};

}  // namespace sori

#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "base/block.hpp"

namespace sori::fx {

/// The past of one channel, written a block at a time. Any stretch of it can be read in place, with no wrapping.
class DelayLine {
 public:
  /// How many frames read() gives.
  static constexpr int kStretch = 2 * kBlockFrames;

  DelayLine() = default;
  explicit DelayLine(int longest_age)
      : size_((longest_age / kBlockFrames + 2) * kBlockFrames), rows_((kStretch + size_) / kBlockFrames) {}

  /// Where to write the present block.
  float* head() { return ring() + head_; }

  /// The frames from `age` before the head on. With a small age they run on into the present block.
  const float* read(int age) {
    static constexpr std::array<float, kStretch> kSilence{};
    const int start = head_ - age;
    if (start >= -kStretch) return ring() + start;
    return wrapped_ ? ring() + start + size_ : kSilence.data();
  }

  /// Makes the present block part of the past.
  void advance() {
    head_ += kBlockFrames;
    if (head_ < size_) return;
    std::copy_n(ring() + size_ - kStretch, kStretch, ring() - kStretch);
    head_ = 0;
    wrapped_ = true;
  }

  /// Takes the same short time however long the line is.
  void clear() {
    std::fill_n(ring() - kStretch, kStretch, 0.0F);
    head_ = 0;
    wrapped_ = false;
  }

 private:
  // A copy of the ring's end lies before its start.
  float* ring() { return reinterpret_cast<float*>(rows_.data()) + kStretch; }

  int size_ = 0;
  int head_ = 0;
  bool wrapped_ = false;
  std::vector<Row> rows_;
};

}  // namespace sori::fx

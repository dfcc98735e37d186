#pragma once

#include <array>

#include "base/block.hpp"
#include "dsp/gains.hpp"

namespace sori {

/// A look-ahead peak limiter with one block of delay and one gain for all channels. Below the ceiling it costs one
/// scan and changes no bit. It holds its gain for longer than half a cycle of 20 Hz, so a steady tone is not distorted.
class Limiter {
 public:
  explicit Limiter(int rate, float ceiling = 1);

  /// Where to put the next block.
  Block& input() { return blocks_[filling_]; }

  /// Takes in input() and returns the block before it, limited, which stays valid until input() is next written.
  /// A block that is not finite comes out as silence.
  Block& process(int channels);

  /// Clears this channel and those after it in the blocks on their way through, for when the channel count changes.
  void silence_from(int channel);

 private:
  static constexpr int kChunks = fx::kChunks;

  void measure(int channels);
  float next_gain(int chunk);

  std::array<Block, 2> blocks_{};
  // The most gain that each chunk of the outgoing and the incoming block can take.
  std::array<float, 2 * kChunks> allowed_{};
  int filling_ = 0;
  float ceiling_;
  int hold_chunks_;
  float release_ratio_;
  float release_step_;
  float gain_ = 1;
  int holding_ = 0;
  float incoming_peak_ = 0;
};

}  // namespace sori

#include "effects/limiter.hpp"

#include <algorithm>
#include <cmath>

#include "dsp/mix.hpp"

namespace sori {
namespace {

constexpr float kHoldSeconds = 0.03F;
// A peak that comes this close (1 dB) to needing the present gain renews the hold.
constexpr float kHoldMargin = 1.12F;
// The reduction in decibels decays with this time constant, plus a steady 10 dB a second that takes it to exactly 0.
constexpr float kReleaseSeconds = 0.05F;
constexpr float kReleaseDbPerSecond = 10;

}  // namespace

Limiter::Limiter(int rate, float ceiling) : ceiling_(ceiling) {
  const float chunk_seconds = kChunkFrames / static_cast<float>(rate);
  hold_chunks_ = static_cast<int>(kHoldSeconds / chunk_seconds);
  release_ratio_ = std::exp(-chunk_seconds / kReleaseSeconds);
  release_step_ = db_to_gain(kReleaseDbPerSecond * chunk_seconds);
  allowed_.fill(1);
}

Block& Limiter::process(int channels) {
  peak_ = incoming_peak_;
  measure(channels);
  filling_ ^= 1;
  Block& out = blocks_[filling_];
  if (gain_ == 1 && std::max(peak_, incoming_peak_) <= ceiling_) return out;

  for (int chunk = 0; chunk < kChunks; ++chunk) {
    const float from = gain_;
    gain_ = next_gain(chunk);
    // The limit only catches rounding.
    for (int c = 0; c < channels; ++c) {
      scale(out[c].data() + chunk * kChunkFrames, kChunkFrames, from, (gain_ - from) / kChunkFrames, ceiling_);
    }
  }
  peak_ = peak_of(out[0].data(), channels * kBlockFrames);
  return out;
}

void Limiter::silence_from(int channel) {
  for (Block& block : blocks_) std::fill(block.begin() + channel, block.end(), Row{});
}

void Limiter::measure(int channels) {
  Block& in = input();
  incoming_peak_ = peak_of(in[0].data(), channels * kBlockFrames);
  if (!std::isfinite(incoming_peak_)) {
    in = {};
    incoming_peak_ = 0;
  }
  for (int chunk = 0; chunk < kChunks; ++chunk) {
    float most = ceiling_;
    for (int c = 0; c < channels && incoming_peak_ > ceiling_; ++c) {
      most = std::max(most, peak_of(in[c].data() + chunk * kChunkFrames, kChunkFrames));
    }
    allowed_[chunk] = allowed_[kChunks + chunk];
    allowed_[kChunks + chunk] = ceiling_ / most;
  }
}

// The gain at the end of `chunk`: on a line that reaches every coming chunk's allowance by that chunk's start.
float Limiter::next_gain(int chunk) {
  float gain = gain_;
  if (holding_ > 0) {
    --holding_;
  } else {
    gain = std::pow(gain, release_ratio_) * release_step_;
  }
  gain = std::min(gain, allowed_[chunk]);
  for (int ahead = 1; ahead <= kChunks; ++ahead) {
    const float allowed = allowed_[chunk + ahead];
    if (allowed == 1) continue;
    gain = std::min(gain, allowed + (gain_ - allowed) * static_cast<float>(ahead - 1) / static_cast<float>(ahead));
    if (allowed <= gain_ * kHoldMargin) holding_ = hold_chunks_;
  }
  return gain;
}

}  // namespace sori

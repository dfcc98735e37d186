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
  const float chunk_seconds = fx::kChunkFrames / static_cast<float>(rate);
  hold_chunks_ = static_cast<int>(kHoldSeconds / chunk_seconds);
  release_ratio_ = std::exp(-chunk_seconds / kReleaseSeconds);
  release_step_ = db_to_gain(kReleaseDbPerSecond * chunk_seconds);
  allowed_.fill(1);
}

Block& Limiter::process(int channels) {
  const float outgoing_peak = incoming_peak_;
  measure(channels);
  filling_ ^= 1;
  Block& out = blocks_[filling_];
  if (gain_ == 1 && std::max(outgoing_peak, incoming_peak_) <= ceiling_) return out;

  fx::Envelope gains{gain_};
  for (int chunk = 0; chunk < kChunks; ++chunk) gains[chunk + 1] = gain_ = next_gain(chunk);
  // The limit only catches rounding.
  fx::apply_envelope(out[0].data(), channels, gains, ceiling_);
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
  std::copy_n(&allowed_[kChunks], kChunks, allowed_.begin());
  std::fill_n(&allowed_[kChunks], kChunks, 1.0F);
  if (incoming_peak_ <= ceiling_) return;
  const auto peaks = fx::chunk_peaks(in[0].data(), channels);
  for (int chunk = 0; chunk < kChunks; ++chunk) allowed_[kChunks + chunk] = ceiling_ / std::max(ceiling_, peaks[chunk]);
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

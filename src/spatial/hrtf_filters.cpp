#include "spatial/hrtf_filters.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/stable_hash.hpp"

namespace sori {
namespace {

constexpr int kOneBlockRate = 48'000;

// The interpolating sinc reaches this many samples of the slower rate each way.
constexpr double kSincReach = 16;
// A filter starts gently, so only this many samples of what the sinc spreads before it are worth their delay.
constexpr double kSincLead = 3;

double windowed_sinc(double samples) {
  if (samples == 0) return 1;
  const double angle = std::numbers::pi * samples;
  return std::sin(angle) / angle * (0.5 + 0.5 * std::cos(angle / kSincReach));
}

}  // namespace

int hrtf_blocks(int rate) { return (rate + kOneBlockRate - 1) / kOneBlockRate; }

HrtfTaps resample_taps(const HrtfTaps& taps, int rate) {
  const int length = hrtf_blocks(rate) * kBlockFrames;
  const int source_length = static_cast<int>(taps.ears[0][0].size());
  const double slower = std::min<double>(rate, taps.rate);
  HrtfTaps out{.rate = static_cast<double>(rate)};
  for (auto& ear : out.ears) ear.fill(std::vector<float>(length));
  for (int to = 0; to < length; ++to) {
    for (int from = 0; from < source_length; ++from) {
      const double apart = (to / out.rate - from / taps.rate) * slower - kSincLead;
      if (std::abs(apart) >= kSincReach) continue;
      const auto weight = static_cast<float>(windowed_sinc(apart) * slower / rate);
      for (int ear = 0; ear < kEars; ++ear) {
        for (int c = 0; c < kFieldChannels; ++c) out.ears[ear][c][to] += weight * taps.ears[ear][c][from];
      }
    }
  }
  return out;
}

HrtfFilters::HrtfFilters(const HrtfTaps& taps, int rate) : parts_(hrtf_blocks(rate)) {
  const HrtfTaps resampled = resample_taps(taps, rate);
  fx::ConvolutionTransform transform(kBlockFrames);
  for (std::size_t part = 0; part < parts_.size(); ++part) {
    for (int ear = 0; ear < kEars; ++ear) {
      for (int c = 0; c < kFieldChannels; ++c) {
        // The transforms do not scale, so the filters do.
        Row block;
        for (int i = 0; i < kBlockFrames; ++i)
          block[i] = resampled.ears[ear][c][part * kBlockFrames + i] / kBlockFrames;
        transform.forward(block.data(), Row{}.data(), &parts_[part][ear][c], kFieldChannels);
      }
    }
  }
  id_ = stable_hash(std::as_bytes(std::span(parts_))) | 1;
}

}  // namespace sori

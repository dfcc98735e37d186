#include "mixer/speaker_map.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>

namespace sori {
namespace {

// In the order of a WAV channel mask's bits.
enum Speaker {
  kLeft,
  kRight,
  kCentre,
  kLfe,
  kBackLeft,
  kBackRight,
  kInnerLeft,
  kInnerRight,
  kBackCentre,
  kSideLeft,
  kSideRight,
  kFirstTop,
};

constexpr std::array<Speaker, 7> kBelowTop{kCentre, kLeft, kCentre, kRight, kBackLeft, kBackCentre, kBackRight};
constexpr std::uint32_t kLeftSide = 0x9251;
constexpr std::uint32_t kRightSide = 0x244A2;
constexpr float kHalfPower = std::numbers::sqrt2_v<float> / 2;

float quarter_sine(float share) { return std::sin(std::clamp(share, 0.0F, 1.0F) * std::numbers::pi_v<float> / 2); }

}  // namespace

PanGains pan_gains(float pan, int channels) {
  if (pan == 0) return channels == 1 ? PanGains{kHalfPower, kHalfPower} : PanGains{1, 1};
  const float scale = channels == 1 ? 0.5F : 1;
  return {quarter_sine((1 - pan) * scale), quarter_sine((1 + pan) * scale)};
}

SpeakerMap::SpeakerMap(int outputs) : outputs_(outputs), mask_(codec::usual_speakers(outputs)) {
  for (int speaker = 0; speaker < codec::kSpeakerBits; ++speaker) add(routes_[speaker], speaker, 1);
}

void SpeakerMap::add(ChannelGains& gains, int speaker, float gain) const {
  const auto has = [&](int kind) { return (mask_ >> kind & 1) != 0; };
  const auto surround = [&](int other, int front) {
    has(other) ? add(gains, other, gain) : add(gains, front, gain * kHalfPower);
  };
  if (has(speaker)) {
    gains[std::popcount(mask_ & ((1U << speaker) - 1))] += gain;
    return;
  }
  switch (speaker) {
    case kLeft:
    case kRight:
      return add(gains, kCentre, gain * kHalfPower);
    case kCentre:
      add(gains, kLeft, gain * kHalfPower);
      return add(gains, kRight, gain * kHalfPower);
    case kBackCentre:
      add(gains, kBackLeft, gain * kHalfPower);
      return add(gains, kBackRight, gain * kHalfPower);
    case kLfe:
      return;
    case kBackLeft:
      return surround(kSideLeft, kLeft);
    case kBackRight:
      return surround(kSideRight, kRight);
    case kSideLeft:
      return surround(kBackLeft, kLeft);
    case kSideRight:
      return surround(kBackRight, kRight);
    case kInnerLeft:
      return add(gains, kLeft, gain);
    case kInnerRight:
      return add(gains, kRight, gain);
    default:
      return add(gains, kBelowTop[speaker - kFirstTop], gain);
  }
}

void SpeakerMap::route(ChannelSet clip, PanGains pan, ChannelGains* out) const {
  if (clip.channels == 1) {
    out[0] = outputs_ == 1 ? ChannelGains{1} : ChannelGains{pan.left, pan.right};
    return;
  }
  std::uint32_t mask = clip.speakers & ((1U << codec::kSpeakerBits) - 1);
  if (std::popcount(mask) < clip.channels) mask = codec::usual_speakers(clip.channels);
  ChannelGains sides{};
  std::uint32_t rest = mask_;
  for (int c = 0; c < outputs_; ++c, rest &= rest - 1) {
    const std::uint32_t bit = rest & (~rest + 1);
    sides[c] = (bit & kLeftSide) != 0 ? pan.left : (bit & kRightSide) != 0 ? pan.right : 1;
  }
  for (int i = 0; i < clip.channels; ++i, mask &= mask - 1) {
    const ChannelGains& to = routes_[std::countr_zero(mask)];
    for (int c = 0; c < kMaxChannels; ++c) out[i][c] = to[c] * sides[c];
  }
}

}  // namespace sori

#pragma once

#include <array>
#include <cstdint>

#include "codec/speakers.hpp"
#include "sori/units.hpp"

namespace sori {

/// How much of one clip channel goes to each output channel.
using ChannelGains = std::array<float, kMaxChannels>;

/// As in AudioInfo.
struct ChannelSet {
  int channels;
  std::uint32_t speakers = 0;
};

/// A pan position as the gains of the two sides.
struct PanGains {
  float left;
  float right;
};

/// Constant power for mono. For more channels it is a balance, which leaves the centre position untouched.
PanGains pan_gains(float pan, int channels);

/// Takes each channel of a clip to its own speaker of one output layout, or by the ITU-R BS.775 downmix to the nearest.
class SpeakerMap {
 public:
  explicit SpeakerMap(int outputs = 2);

  int outputs() const { return outputs_; }

  /// Fills one ChannelGains for each of the clip's channels.
  void route(ChannelSet clip, PanGains pan, ChannelGains* out) const;

 private:
  void add(ChannelGains& gains, int speaker, float gain) const;

  int outputs_;
  std::uint32_t mask_;
  // By the speaker's bit in a WAV channel mask.
  std::array<ChannelGains, codec::kSpeakerBits> routes_{};
};

}  // namespace sori

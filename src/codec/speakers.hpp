#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace sori::codec {

/// How many speakers a WAV channel mask can name, and the subwoofer's bit there.
inline constexpr int kSpeakerBits = 18;
inline constexpr std::uint32_t kLowFrequencySpeaker = 0x8;

/// The order of a file's channels.
struct Layout {
  /// A WAV channel mask, or 0.
  std::uint32_t speakers = 0;
  /// For each channel in WAV order, its place in the file. Empty if the file is in WAV order.
  std::vector<int> order;
};

/// The mask that FLAC and Vorbis imply for a channel count.
std::uint32_t usual_speakers(int channels);

/// `speakers` if it gives each channel a speaker, without any that are left over; otherwise 0.
std::uint32_t checked_speakers(std::uint32_t speakers, int channels);

/// The channel order of Vorbis and Opus.
Layout vorbis_layout(int channels);

/// The layout of channels that are each for the speaker with this bit number in a WAV mask.
Layout layout_of(std::span<const int> speaker_bits);

}  // namespace sori::codec

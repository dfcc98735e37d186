#include "codec/speakers.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include "sori/units.hpp"

namespace sori::codec {

std::uint32_t usual_speakers(int channels) {
  constexpr std::uint32_t kMasks[kMaxChannels] = {0x4, 0x3, 0x7, 0x33, 0x37, 0x3F, 0x70F, 0x63F};
  return channels >= 1 && channels <= kMaxChannels ? kMasks[channels - 1] : 0;
}

std::uint32_t checked_speakers(std::uint32_t speakers, int channels) {
  speakers &= (1U << kSpeakerBits) - 1;
  while (std::popcount(speakers) > channels) speakers ^= std::bit_floor(speakers);
  if (std::popcount(speakers) < channels) return 0;
  // Many writers mark mono as "front left", meaning only "the first channel".
  if (channels == 1 && speakers != kLowFrequencySpeaker) return 0;
  return speakers;
}

Layout vorbis_layout(int channels) {
  constexpr int kBits[][kMaxChannels] = {{0, 2, 1},          {0, 1, 4, 5},           {0, 2, 1, 4, 5},
                                         {0, 2, 1, 4, 5, 3}, {0, 2, 1, 9, 10, 8, 3}, {0, 2, 1, 9, 10, 4, 5, 3}};
  if (channels < 3 || channels > kMaxChannels) return {};
  return layout_of(std::span(kBits[channels - 3], channels));
}

Layout layout_of(std::span<const int> speaker_bits) {
  Layout layout;
  for (const int bit : speaker_bits) {
    if (bit < 0 || bit >= kSpeakerBits || (layout.speakers >> bit & 1) != 0) return {};
    layout.speakers |= 1U << bit;
  }
  if (std::ranges::is_sorted(speaker_bits)) return layout;
  layout.order.resize(speaker_bits.size());
  std::iota(layout.order.begin(), layout.order.end(), 0);
  std::ranges::sort(layout.order, {}, [&](int place) { return speaker_bits[place]; });
  return layout;
}

}  // namespace sori::codec

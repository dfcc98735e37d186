#pragma once

#include <cstddef>
#include <span>

#include "base/text.hpp"
#include "codec/samples.hpp"
#include "sori/decoder.hpp"

// What every kind of clip does with samples, which are 16-bit or float as its info says.
namespace sori {

/// The most memory that one clip may take, decoded or compressed. Longer audio has to be streamed.
inline constexpr std::size_t kMaxClipBytes = std::size_t{1} << 31;

/// Decodes up to `frames` frames as `info` holds them, and returns how many there were.
Result<Frame> read_frames(Decoder& decoder, const AudioInfo& info, std::byte* out, Frame frames);

/// An estimate of the RMS level from a few samples. It is never 0, since they may all miss a short click.
float estimate_level(const AudioInfo& info, const void* samples, Frame frames);

/// Copies the game's raw samples, with silence for those that are not finite, and returns how many those were.
/// The rest are held to the same bounds as a file's.
std::size_t copy_finite(std::span<const float> samples, float* out);

}  // namespace sori

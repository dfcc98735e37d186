#pragma once

#include <algorithm>
#include <vector>

#include "sori/decoder.hpp"

namespace sori {

/// Passes the rest of the audio to `take`, in pieces of whole frames. An error of either ends it.
template <class Take>
Result<> read_all(Decoder& decoder, Take take) {
  constexpr Frame kPieceFrames = 16'384;
  const std::size_t channels = decoder.info().channels;
  std::vector<float> piece(std::clamp<Frame>(decoder.info().frames, 1, kPieceFrames) * channels);
  for (;;) {
    const Result<std::size_t> frames = decoder.read(piece);
    if (!frames) return fail(frames.error());
    const std::span<const float> samples = std::span(piece).first(*frames * channels);
    if (Result<> taken = take(samples); !taken || samples.size() < piece.size()) return taken;
  }
}

}  // namespace sori

#pragma once

#include <algorithm>
#include <optional>

#include "codec/format_decoder.hpp"

namespace sori::codec {

/// A format that decodes in blocks which know their place. Frames that no block covers are silent, so audio after
/// damage keeps its time; frames before the position are dropped, which makes a rough seek exact.
class BlockDecoder : public FormatDecoder {
 public:
  std::size_t decode(void* out, std::size_t frames) final;
  void seek(Frame frame) final;

  /// Decodes the rest of the file to find where its audio really ends, and goes back to the start.
  Frame measure();

 protected:
  struct Block {
    Frame start = 0;
    Frame frames = 0;
    /// As decode() gives them. They last until the next call of either function below.
    const void* samples = nullptr;

    Frame end() const { return start + frames; }
  };

  /// Nothing at the end of the file.
  virtual std::optional<Block> next_block() = 0;

  /// Goes far enough before `frame` that it will decode as it does when read straight through.
  virtual void go_before(Frame frame) = 0;

 private:
  Block block_;
  Frame position_ = 0;
};

/// Interleaves a library's separate channels. Mono and stereo have loops of their own, which vectorise.
template <class In, class Out, class Convert>
void interleave_planes(const In* const planes[], int channels, Frame frames, Out* out, Convert convert) {
  if (channels == 1) {
    std::transform(planes[0], planes[0] + frames, out, convert);
  } else if (channels == 2) {
    for (Frame i = 0; i < frames; ++i) {
      out[2 * i] = convert(planes[0][i]);
      out[2 * i + 1] = convert(planes[1][i]);
    }
  } else {
    for (int channel = 0; channel < channels; ++channel) {
      for (Frame i = 0; i < frames; ++i) out[i * channels + channel] = convert(planes[channel][i]);
    }
  }
}

}  // namespace sori::codec

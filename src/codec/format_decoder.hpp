#pragma once

#include <memory>
#include <vector>

#include "codec/source.hpp"
#include "codec/speakers.hpp"
#include "codec/survey.hpp"
#include "sori/audio_info.hpp"
#include "sori/decoder.hpp"

namespace sori::codec {

/// The part of a decoder that is particular to a built-in format. Messages give the cause alone, and a failure after
/// opening is left in the Source.
class FormatDecoder {
 public:
  FormatDecoder() = default;
  FormatDecoder(const FormatDecoder&) = delete;
  FormatDecoder& operator=(const FormatDecoder&) = delete;
  virtual ~FormatDecoder() = default;

  /// Writes interleaved frames in the file's own channel order: 16-bit if `info.fits_16_bits`, and else float.
  /// Returns fewer than asked for only if the audio ran out. It is never asked for frames past `info.frames`.
  virtual std::size_t decode(void* out, std::size_t frames) = 0;

  /// `frame` is in [0, info.frames).
  virtual void seek(Frame frame) = 0;

  void set_layout(Layout layout) {
    info.speakers = layout.speakers;
    order = std::move(layout.order);
  }

  AudioInfo info;
  /// As in Layout.
  std::vector<int> order;
  /// Some of what has been decoded was silence that stood in for damage.
  bool met_damage = false;
};

using Opened = Result<std::unique_ptr<FormatDecoder>>;

/// Makes a `Format` of the source and calls its open().
template <class Format, class... Arguments>
Opened open_as(Source& source, Arguments&&... arguments) {
  auto decoder = std::make_unique<Format>(source);
  if (auto opened = decoder->open(std::forward<Arguments>(arguments)...); !opened) return fail(opened.error());
  return decoder;
}

/// A Decoder that delivers exactly `format->info.frames` frames, in WAV order and in either sample type.
std::unique_ptr<Decoder> complete_decoder(std::unique_ptr<Source> source, std::unique_ptr<FormatDecoder> format);

inline constexpr const char* kCutShort = "it is cut short; what is there will play";
inline constexpr const char* kDamaged = "it is damaged; the parts that are missing will be silent";

}  // namespace sori::codec

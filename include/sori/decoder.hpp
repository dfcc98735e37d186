#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string_view>

#include "sori/audio_info.hpp"
#include "sori/export.h"
#include "sori/file_system.hpp"
#include "sori/result.hpp"

namespace sori {

/// Turns one file into frames. One thread uses it at a time, and never the audio thread.
class SORI_API Decoder {
 public:
  virtual ~Decoder() = default;

  virtual const AudioInfo& info() const = 0;

  /// Fills `out` with interleaved frames in WAV channel order, and returns how many: fewer than fit only at the end.
  virtual Result<std::size_t> read(std::span<float> out) = 0;

  /// The same as 16-bit samples, for audio whose info says that it fits. Overriding it only saves a conversion.
  virtual Result<std::size_t> read_16(std::span<std::int16_t> out);

  /// Makes `frame` the next one read.
  virtual Result<> seek(Frame frame) = 0;
};

/// A game's own file format. Both functions may be called from several threads at once.
struct Codec {
  /// Whether a file that starts with these bytes (up to 4096) is in this format.
  std::function<bool(std::span<const std::byte> start)> recognises;
  /// An error gives the cause alone; Sori adds the file's name.
  std::function<Result<std::unique_ptr<Decoder>>(std::unique_ptr<Reader>)> open;
};

/// Opens audio in whichever format its content shows, trying `codecs` before the built-in ones. `name` is for
/// messages. The decoder's info is within Sori's limits, and its samples are finite.
SORI_API Result<std::unique_ptr<Decoder>> open_decoder(std::unique_ptr<Reader> reader, std::string_view name,
                                                       std::span<const Codec> codecs = {});

/// The same for a file of the operating system.
SORI_API Result<std::unique_ptr<Decoder>> open_decoder(std::string_view path);

}  // namespace sori

#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "sori/audio_info.hpp"
#include "sori/export.h"
#include "sori/result.hpp"

namespace sori {

/// Writes one audio file. The file appears at finish(); until then, and after any failure, whatever was at the path
/// stays as it was.
class SORI_API Encoder {
 public:
  virtual ~Encoder() = default;

  /// Appends interleaved frames in WAV channel order.
  virtual Result<> write(std::span<const float> samples) = 0;

  virtual Result<> finish() = 0;
};

/// The extension chooses the format: `.wav` (32-bit float), `.flac` or `.ogg` (Vorbis). `info` gives the rate and
/// channels, and any speakers, loop and markers to keep.
SORI_API Result<std::unique_ptr<Encoder>> open_encoder(std::string_view path, const AudioInfo& info);

}  // namespace sori

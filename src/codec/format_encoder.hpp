#pragma once

#include <memory>
#include <span>

#include "codec/files/output_file.hpp"
#include "sori/audio_info.hpp"

namespace sori::codec {

/// The part of an encoder that is particular to a format. Errors give the cause alone; those of the file stay in it.
class FormatEncoder {
 public:
  FormatEncoder() = default;
  FormatEncoder(const FormatEncoder&) = delete;
  FormatEncoder& operator=(const FormatEncoder&) = delete;
  virtual ~FormatEncoder() = default;

  /// From 1 to kMaxEncodeFrames whole frames of finite samples, in WAV order.
  virtual Result<> encode(std::span<const float> samples) = 0;
  virtual Result<> finish() = 0;
};

inline constexpr std::size_t kMaxEncodeFrames = 4096;

using StartedEncoder = Result<std::unique_ptr<FormatEncoder>>;

/// A file that would be larger than `riff_limit` bytes becomes RF64.
StartedEncoder start_wav(OutputFile& file, const AudioInfo& info, std::uint64_t riff_limit = 0xFFFF'FFFF);
/// These are defined only if their library is in the build.
StartedEncoder start_flac(OutputFile& file, const AudioInfo& info);
StartedEncoder start_vorbis(OutputFile& file, const AudioInfo& info);

}  // namespace sori::codec

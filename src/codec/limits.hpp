#pragma once

#include <cstddef>
#include <cstdint>

// What a file may ask for. docs/limits.md states these.
namespace sori::codec {

/// One chunk or block of tags, cues or loops. A larger one is skipped.
inline constexpr std::size_t kMaxTagBytes = 16 << 20;
inline constexpr std::size_t kMaxChunks = 65'536;
inline constexpr std::size_t kMaxMarkers = 65'536;
inline constexpr std::size_t kMaxMarkerNameBytes = 1024;
/// The headers of one Ogg link, cover art included.
inline constexpr std::size_t kMaxOggHeaderBytes = 32 << 20;
inline constexpr std::size_t kMaxOggLinks = 1024;
/// Values in all the codebooks of a Vorbis stream.
inline constexpr std::uint64_t kMaxCodebookValues = 4 << 20;
inline constexpr std::size_t kMaxModuleBytes = 64 << 20;
inline constexpr std::size_t kMaxUnpackedModuleBytes = 256 << 20;
/// 90 dB over full scale: louder than any real file, and small enough that no sum of voices overflows.
inline constexpr float kMaxSample = 32'768;

}  // namespace sori::codec

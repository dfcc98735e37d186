#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

#include "assets/buffer.hpp"
#include "assets/clip.hpp"
#include "sori/decoder.hpp"

namespace sori {

/// Decodes a whole file of `file_bytes` bytes. The clip's length is what was really there.
Result<std::shared_ptr<Clip>> decode_clip(Decoder& decoder, std::string_view name, std::uint64_t file_bytes,
                                          CountedMemory& memory);

/// Copies the game's raw samples, which are float or std::int16_t.
template <class Sample>
Result<std::shared_ptr<Clip>> copy_clip(std::span<const Sample> samples, PcmFormat format, CountedMemory& memory);

/// Cuts the info of a clip that has turned out shorter than its decoder said, and adds a warning.
void shorten(AudioInfo& info, Frame frames, std::string_view name);

}  // namespace sori

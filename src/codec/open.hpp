#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "sori/decoder.hpp"

namespace sori {

/// Opens once more the audio for which open_decoder() gave `known`. It gives the same samples, takes a time that does
/// not depend on the file's length, and fails if the file has changed.
Result<std::unique_ptr<Decoder>> reopen_decoder(std::unique_ptr<Reader> reader, std::string_view name,
                                                std::span<const Codec> codecs, const AudioInfo& known);

}  // namespace sori

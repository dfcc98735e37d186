#pragma once

#include <memory>
#include <string_view>

#include "sori/decoder.hpp"

namespace sori::codec {

/// Holds any decoder, built in or a game's, to what open_decoder() promises: info within the limits, finite samples,
/// no frames past the length, and messages that name the file.
Result<std::unique_ptr<Decoder>> checked_decoder(std::unique_ptr<Decoder> decoder, std::string_view name,
                                                 std::shared_ptr<const FileSurvey> survey);

/// Whether Sori can play this rate and channel count. The error gives the cause alone.
Result<> check_shape(std::int64_t rate, std::int64_t channels);

/// Fits the speakers, loop and markers to the audio, with a warning for what has to be dropped.
void tidy(AudioInfo& info);

}  // namespace sori::codec

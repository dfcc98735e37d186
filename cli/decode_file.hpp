#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>

#include "sori/decoder.hpp"

namespace sori::cli {

/// Opens a file, and prints its warnings on standard error.
Result<std::unique_ptr<Decoder>> open_and_warn(const std::string& file);

/// Passes all of the audio to `take` in pieces of whole frames, showing progress under `label`.
Result<> decode_all(Decoder& decoder, const std::string& label,
                    const std::function<Result<>(std::span<const float>)>& take);

}  // namespace sori::cli

#pragma once

#include <string>

#include "sori/result.hpp"

namespace sori::cli {

/// `sori info`: describes an audio file on standard output. `loudness` decodes all of it to measure it.
Result<> info(const std::string& file, bool json, bool loudness);

}  // namespace sori::cli

#pragma once

#include <string>

#include "sori/result.hpp"

namespace sori::cli {

/// `sori convert`: writes the audio of `in` in the format that the extension of `out` names.
Result<> convert(const std::string& in, const std::string& out);

}  // namespace sori::cli

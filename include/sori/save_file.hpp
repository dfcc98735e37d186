#pragma once

#include <string_view>

#include "sori/export.h"
#include "sori/result.hpp"

namespace sori {

/// Writes a whole file the way Sori writes its own, for a game's settings or a tool's documents. The new file takes the
/// path only once it is complete, so a failure leaves what was there. `path` is UTF-8.
SORI_API Result<> save_file(std::string_view path, std::string_view bytes);

}  // namespace sori

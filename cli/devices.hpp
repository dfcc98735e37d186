#pragma once

#include "sori/result.hpp"

namespace sori::cli {

/// `sori devices`: lists the outputs. With `watch` it goes on to print each change, until it is interrupted.
Result<> devices(bool watch);

}  // namespace sori::cli

#pragma once

#include <string>

#include "sori/result.hpp"

namespace sori::cli {

/// `sori check`. The error has a line for each problem of the bank.
Result<> check(const std::string& path);

}  // namespace sori::cli

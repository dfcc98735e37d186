#pragma once

#include <string>
#include <vector>

#include "sori/result.hpp"

namespace sori::cli {

struct CheckRequest {
  /// In the order that a game loads them.
  std::vector<std::string> banks;
  /// Those that the game adds itself.
  std::vector<std::string> buses;
};

/// `sori check`. The error has a line for each problem of the banks.
Result<> check(const CheckRequest& request);

}  // namespace sori::cli

#pragma once

#include <string>

#include "sori/pack.hpp"

namespace sori::cli {

struct PackRequest {
  std::string bank;
  std::string out;
  PackOptions options;
};

/// `sori pack`
Result<> pack(PackRequest request);

}  // namespace sori::cli

#pragma once

#include <string>

#include "sori/result.hpp"

namespace sori::cli {

struct PlayRequest {
  /// An audio file or a timeline.
  std::string file;
  /// An output's id or name. Empty follows the system's default.
  std::string device;
  bool loop = false;
};

/// `sori play`. It returns when the file has been heard to its end, or has faded out after Ctrl-C.
Result<> play(const PlayRequest& request);

/// Whether there is an output to play on.
bool has_output();

}  // namespace sori::cli

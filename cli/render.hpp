#pragma once

#include <optional>
#include <string>

#include "sori/result.hpp"

namespace sori::cli {

struct RenderRequest {
  std::string timeline;
  std::string out;
  /// Where to draw the mix. Empty draws nothing.
  std::string plot;
  /// Without these, a recording's own, or else 48 kHz stereo.
  std::optional<int> rate;
  std::optional<int> channels;
  /// Frames per pull.
  int block = 1024;
  bool hrtf = false;
  /// Reports tell the fate too.
  bool why = false;
};

/// `sori render`. A failure leaves both output files as they were.
Result<> render(const RenderRequest& request);

}  // namespace sori::cli

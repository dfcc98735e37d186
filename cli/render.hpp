#pragma once

#include <string>

#include "sori/result.hpp"

namespace sori::cli {

struct RenderRequest {
  std::string timeline;
  std::string out;
  /// Where to draw the mix. Empty draws nothing.
  std::string plot;
  int rate = 48'000;
  int channels = 2;
  /// Frames per pull.
  int block = 1024;
  bool hrtf = false;
};

/// `sori render`. A failure leaves both output files as they were.
Result<> render(const RenderRequest& request);

}  // namespace sori::cli

#pragma once

#include "sori/timeline.hpp"

namespace sori::cli {

/// Writes the report to standard output as one line of JSON.
void print_report(const VoiceReport& report, bool with_fate = false);

}  // namespace sori::cli

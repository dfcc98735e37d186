#pragma once

#include <string_view>

namespace sori::soak {

/// Prints "FAULT: kind: detail", and makes the soak fail. Any thread.
void report_fault(std::string_view kind, std::string_view detail);
int fault_count();

}  // namespace sori::soak

#include "base/logger.hpp"

#include <fmt/core.h>

#include <cstdio>
#include <utility>

namespace sori {

Logger::Logger(LogCallback callback) : callback_(std::move(callback)) {}

void Logger::write(LogLevel level, std::string_view message) const {
  const std::scoped_lock lock(mutex_);
  if (callback_) {
    callback_(level, message);
  } else if (level != LogLevel::kInfo) {
    std::fputs(fmt::format("sori: {}{}\n", level == LogLevel::kWarning ? "warning: " : "", message).c_str(), stderr);
  }
}

}  // namespace sori

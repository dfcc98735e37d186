#include "base/logger.hpp"

#include <cstdio>
#include <utility>

namespace sori {

Logger::Logger(LogCallback callback) : callback_(std::move(callback)) {}

void Logger::write(LogLevel level, std::string_view message) const {
  const std::scoped_lock lock(mutex_);
  if (callback_) {
    callback_(level, message);
  } else if (level != LogLevel::kInfo) {
    // This cannot throw, and messages come from destructors and when memory has run out.
    std::fprintf(stderr, "sori: %s%.*s\n", level == LogLevel::kWarning ? "warning: " : "",
                 static_cast<int>(message.size()), message.data());
  }
}

}  // namespace sori

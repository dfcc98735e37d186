#pragma once

#include <mutex>
#include <string_view>

#include "sori/log.hpp"

namespace sori {

/// Passes messages to the game's callback one at a time. The callback may call the engine, so hold no lock here.
class Logger {
 public:
  explicit Logger(LogCallback callback);

  void write(LogLevel level, std::string_view message) const;
  void info(std::string_view message) const { write(LogLevel::kInfo, message); }
  void warn(std::string_view message) const { write(LogLevel::kWarning, message); }
  void error(std::string_view message) const { write(LogLevel::kError, message); }

 private:
  LogCallback callback_;
  mutable std::recursive_mutex mutex_;
};

}  // namespace sori

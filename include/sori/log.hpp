#pragma once

#include <functional>
#include <string_view>

namespace sori {

enum class LogLevel { kInfo, kWarning, kError };

/// Receives what an engine has to say. It is called on the thread whose call went wrong or on one of the engine's
/// workers, never on the audio thread, and one call at a time. It may call the engine.
using LogCallback = std::function<void(LogLevel, std::string_view message)>;

}  // namespace sori

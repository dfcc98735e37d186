#include "capi/guard.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <new>

#include "engine/core.hpp"

namespace sori::capi {
namespace {

struct BadArgument {
  std::string why;
};

struct EngineFailure {
  std::string message;
  bool logged;
};

// The one error that needs no memory. sori_free knows it by its address.
char* const no_memory_error = const_cast<char*>(kOutOfMemory);

void log_error(sori_engine* engine, std::string_view message) {
  if (engine != nullptr) return core_of(engine->audio).logger.error(message);
  Logger({}).error(message);
}

}  // namespace

void refuse(std::string_view why) { throw BadArgument{std::string(why)}; }

void give_up(const Error& error, bool logged) { throw EngineFailure{error.message, logged}; }

char* give_string(std::string_view text) {
  auto* const copy = static_cast<char*>(std::calloc(text.size() + 1, 1));
  if (copy == nullptr) throw std::bad_alloc();
  std::ranges::copy(text, copy);
  return copy;
}

void report_exception(sori_engine* engine, const char* function, char** error) noexcept {
  const auto tell = [&](std::string_view message) {
    if (error == nullptr) return log_error(engine, message);
    *error = give_string(message);
  };
  try {
    try {
      throw;
    } catch (const EngineFailure& failure) {
      if (error != nullptr || !failure.logged) tell(failure.message);
    } catch (const BadArgument& argument) {
      tell(fmt::format("{}: {}", function, argument.why));
    } catch (const std::bad_alloc&) {
      tell(kOutOfMemory);
    } catch (const std::exception& thrown) {
      tell(fmt::format("{}: {}", function, thrown.what()));
    } catch (...) {
      tell(fmt::format("{}: a callback threw an exception", function));
    }
  } catch (...) {
    if (error != nullptr) *error = no_memory_error;
  }
}

}  // namespace sori::capi

void sori_free(void* memory) {
  if (memory != sori::capi::no_memory_error) std::free(memory);
}

#pragma once

// The wall between C and C++: every function of sori.h runs its body through one of these.

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

#include "sori/bank.hpp"
#include "sori/engine.hpp"
#include "sori/sori.h"

/// An engine, and what C++ callers would keep for themselves.
struct sori_engine {  // NOLINT(readability-identifier-naming): C's name.
  explicit sori_engine(sori::Config config) : audio(std::move(config)) {}

  std::mutex banks_mutex;
  std::map<sori_bank, sori::Bank> banks;
  std::uint32_t banks_loaded = 0;
  std::string polled_text;
  /// Last, so that the rest is still there for a log callback that runs while it closes.
  sori::Engine audio;
};

namespace sori::capi {

inline constexpr const char* kOutOfMemory = "out of memory";

/// Ends the call because of an argument that C++ could not have expressed. The message gets the function's name.
[[noreturn]] void refuse(std::string_view why);
/// Ends the call with an error of the engine's.
[[noreturn]] void give_up(const Error& error, bool logged);

/// The value, or else the call ends with the error.
template <class T>
T take(Result<T> result, bool logged = false) {
  if (!result) give_up(result.error(), logged);
  if constexpr (!std::is_void_v<T>) return std::move(*result);
}

/// The same for a function that returns only whether it worked.
inline sori_bool done(Result<> result) { return take(std::move(result)), 1; }
/// The same where the engine logs the failure itself.
inline sori_bool done_or_logged(Result<> result) { return take(std::move(result), true), 1; }

/// A copy for sori_free.
char* give_string(std::string_view text);

/// In a catch block: puts the message in `error`, or else logs it.
void report_exception(sori_engine* engine, const char* function, char** error) noexcept;

/// Runs `body`, and returns zero if it throws. `engine` is only for the log, and may be null.
template <class Body>
auto guard(sori_engine* engine, const char* function, char** error, const Body& body) noexcept -> decltype(body()) {
  if (error != nullptr) *error = nullptr;
  try {
    return body();
  } catch (...) {
    report_exception(engine, function, error);
    return decltype(body())();
  }
}

/// For a function with an `error` argument.
template <class Body>
auto call(sori_engine* engine, const char* function, char** error, const Body& body) noexcept {
  return guard(engine, function, error, [&] {
    using Value = decltype(body(engine->audio));
    if (engine != nullptr) [[likely]]
      return body(engine->audio);
    if (error != nullptr) refuse("the engine is null");
    return Value();
  });
}

template <class Body>
auto call(sori_engine* engine, const char* function, const Body& body) noexcept {
  return call(engine, function, nullptr, body);
}

/// For a function that takes an object other than an engine, and does nothing if that is null.
template <class Object, class Body>
auto call_on(Object* object, const char* function, const Body& body) noexcept {
  return guard(nullptr, function, nullptr, [&] {
    if (object != nullptr) return body(*object);
    return decltype(body(*object))();
  });
}

}  // namespace sori::capi

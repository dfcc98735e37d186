#pragma once

#include <exception>
#include <string>
#include <string_view>

#include "base/text.hpp"

namespace sori::codec {

/// Turns what `call` throws into its error, after `name` if there is one. A game's file system or decoder runs on
/// Sori's threads and under C libraries, where an exception would end the process.
template <class Call>
auto guarded(std::string_view name, Call call) -> decltype(call()) {
  std::string cause = "reading it threw an exception";
  try {
    return call();
  } catch (const std::exception& thrown) {
    cause.append(": ").append(thrown.what());
  } catch (...) {
    cause.append(" of an unknown type");
  }
  return name.empty() ? fail(cause) : fail_in(name, cause);
}

}  // namespace sori::codec

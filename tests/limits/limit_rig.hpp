#pragma once

#include <fmt/core.h>

#include <cstdlib>
#include <string>

#include "support/memory_cap.hpp"
#include "support/rig.hpp"

namespace sori::test {

template <class T>
std::string refusal(const Result<T>& result) {
  return result ? "accepted" : result.error().message;
}

/// Limits that take seconds or hundreds of megabytes to reach are tried by `./dev soak`.
inline bool tries_large_limits() { return std::getenv("SORI_TEST_LARGE_LIMITS") != nullptr; }

}  // namespace sori::test

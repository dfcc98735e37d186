#pragma once

#include <functional>
#include <string>

namespace sori::test {

/// False under a sanitizer, which replaces the same C library functions.
bool trap_available();

/// Runs `work`, and returns the name of the first function that it called on this thread to allocate, free, lock, wait
/// or do I/O. Empty if there was none.
std::string first_forbidden_call(const std::function<void()>& work);

}  // namespace sori::test

#pragma once

#include <functional>
#include <string>

namespace sori::test {

/// It needs g++ and glibc, and no sanitizer, which would replace the same C library functions.
bool trap_available();

/// Runs `work`, and returns the name of the first function that it called on this thread to allocate, free, lock, wait
/// or do I/O. Empty if there was none.
std::string first_forbidden_call(const std::function<void()>& work);

}  // namespace sori::test

#include "base/wake.hpp"

#ifdef _WIN32
#include <windows.h>
#endif

namespace sori {

#ifdef _WIN32

// MinGW's std::atomic::wait is a mutex and a condition variable, and in g++ 12 it can miss its wake-up.
void sleep_on(std::atomic<std::uint32_t>& word, std::uint32_t seen) {
  WaitOnAddress(&word, &seen, sizeof(seen), INFINITE);
}

void wake_one(std::atomic<std::uint32_t>& word) {
  ++word;
  WakeByAddressSingle(&word);
}

void wake_all(std::atomic<std::uint32_t>& word) {
  ++word;
  WakeByAddressAll(&word);
}

#else

void sleep_on(std::atomic<std::uint32_t>& word, std::uint32_t seen) { word.wait(seen); }

void wake_one(std::atomic<std::uint32_t>& word) {
  ++word;
  word.notify_one();
}

void wake_all(std::atomic<std::uint32_t>& word) {
  ++word;
  word.notify_all();
}

#endif

}  // namespace sori

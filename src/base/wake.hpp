#pragma once

#include <atomic>
#include <cstdint>

namespace sori {

/// Sleeps while `word` holds `seen`. It may return early.
void sleep_on(std::atomic<std::uint32_t>& word, std::uint32_t seen);

/// Each changes `word` and wakes those that sleep on it. Neither takes a lock, so the audio thread may call them.
void wake_one(std::atomic<std::uint32_t>& word);
void wake_all(std::atomic<std::uint32_t>& word);

}  // namespace sori

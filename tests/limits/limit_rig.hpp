#pragma once

#include <fmt/core.h>

#include <cstdlib>
#include <filesystem>
#include <string>

#include "support/memory_cap.hpp"
#include "support/rig.hpp"
#include "support/temp_dir.hpp"

namespace sori::test {

template <class T>
std::string refusal(const Result<T>& result) {
  return result ? "accepted" : result.error().message;
}

/// `count` copies of the item, with the separator between them, with each # replaced by the copy's number.
inline std::string repeated(std::string_view item, int count, std::string_view separator = ",") {
  std::string list;
  for (int i = 0; i < count; ++i) {
    if (i > 0) list += separator;
    for (const char letter : item) letter == '#' ? list += std::to_string(i) : list += letter;
  }
  return list;
}

/// A file that starts with these bytes and goes on with zeros, which take no room on the disk.
inline std::string padded_file(const TempDir& folder, std::string_view name, std::string_view start,
                               std::uint64_t size) {
  std::string path = folder.write(name, start);
  std::filesystem::resize_file(path, size);
  return path;
}

inline std::string little(std::uint64_t value, int bytes) {
  std::string text;
  for (int i = 0; i < bytes; ++i) text += static_cast<char>(value >> 8 * i);
  return text;
}

/// Limits that take seconds or hundreds of megabytes to reach are tried by `./dev soak`.
inline bool tries_large_limits() { return std::getenv("SORI_TEST_LARGE_LIMITS") != nullptr; }

}  // namespace sori::test

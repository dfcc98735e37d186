#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

#include "sori/result.hpp"

namespace sori {

/// What may end a folder's name in a path that a game gives.
#ifdef _WIN32
inline constexpr std::string_view kPathSeparators = "/\\";
#else
inline constexpr std::string_view kPathSeparators = "/";
#endif

/// All of `path` up to its file's name, with the separator.
inline std::string_view folder_of(std::string_view path) {
  return path.substr(0, path.find_last_of(kPathSeparators) + 1);
}
inline std::string_view file_name_of(std::string_view path) { return path.substr(folder_of(path).size()); }

/// Fails for text that can name no file on this system.
Result<> check_path(std::string_view utf8);

/// Throws for no text, even one that check_path refuses.
std::filesystem::path native_path(std::string_view utf8);

/// The other way, with forward slashes on every system.
std::string utf8_of(const std::filesystem::path& path);

/// std::filesystem::canonical, with each name in the letter case that it has on the disk.
std::filesystem::path true_path(const std::filesystem::path& path, std::error_code& error);

/// A number that changes when the file is written, as finely as its file system keeps time. 0 if there is no file.
std::int64_t write_time(const std::filesystem::path& path);

}  // namespace sori

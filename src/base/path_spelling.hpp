#pragma once

#include <filesystem>
#include <string_view>

namespace sori {

/// What may end a folder's name in a path that a game gives.
#ifdef _WIN32
inline constexpr std::string_view kPathSeparators = "/\\";
#else
inline constexpr std::string_view kPathSeparators = "/";
#endif

/// std::filesystem::canonical, with each name in the letter case that it has on the disk.
std::filesystem::path true_path(const std::filesystem::path& path, std::error_code& error);

}  // namespace sori

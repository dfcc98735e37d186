#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "sori/result.hpp"

// Files name each other by relative paths. In memory those are absolute, so they hold wherever the file is saved next.
namespace sori::stage {

/// Paths are UTF-8 strings, with forward slashes.
std::filesystem::path native_path(std::string_view utf8);
std::string path_text(const std::filesystem::path& path);

/// Absolute, and through any symbolic links.
std::string real_path(std::string_view path);
std::string file_name(const std::string& path);

bool path_exists(const std::string& path);
bool is_folder(const std::string& path);
/// Whether `path` is in `folder` or below it, once links are followed.
bool is_within(const std::string& path, const std::string& folder);

/// The file that `typed` means in the file `owner`. Backslashes count as slashes, and letter case is ignored where
/// that leaves one match, as it is on the systems that such files often come from.
Result<std::string> find_file(std::string_view typed, const std::string& owner);

/// How the file `owner` names `path`.
std::string relative_path(const std::string& path, const std::string& owner);

/// In ASCII letters.
bool same_but_for_case(std::string_view a, std::string_view b);

}  // namespace sori::stage

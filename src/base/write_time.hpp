#pragma once

#include <cstdint>
#include <filesystem>

namespace sori {

/// A number that changes when the file is written, as finely as its file system keeps time. 0 if there is no file.
std::int64_t write_time(const std::filesystem::path& path);

}  // namespace sori

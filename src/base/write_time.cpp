#include "base/write_time.hpp"

#ifdef _WIN32
#include <windows.h>
#endif

namespace sori {

std::int64_t write_time(const std::filesystem::path& path) {
#ifdef _WIN32
  // MinGW's last_write_time has whole seconds, so it would miss a second save soon after the first.
  WIN32_FILE_ATTRIBUTE_DATA file{};
  if (!GetFileAttributesExW(path.c_str(), GetFileExInfoStandard, &file)) return 0;
  return std::int64_t{file.ftLastWriteTime.dwHighDateTime} << 32 | file.ftLastWriteTime.dwLowDateTime;
#else
  std::error_code missing;
  const auto time = last_write_time(path, missing);
  return missing ? 0 : static_cast<std::int64_t>(time.time_since_epoch().count());
#endif
}

}  // namespace sori

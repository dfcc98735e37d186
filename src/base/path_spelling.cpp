#include "base/path_spelling.hpp"

#ifdef _WIN32
#include <windows.h>
#endif

namespace sori {

std::filesystem::path true_path(const std::filesystem::path& path, std::error_code& error) {
#ifdef _WIN32
  // MinGW's canonical keeps the letter case that it is given.
  const std::filesystem::path whole = canonical(path, error);
  std::filesystem::path spelled = whole.root_path();
  for (const std::filesystem::path& name : whole.relative_path()) {
    WIN32_FIND_DATAW found{};
    const HANDLE search = FindFirstFileW((spelled / name).c_str(), &found);
    spelled /= search != INVALID_HANDLE_VALUE ? found.cFileName : name.c_str();
    if (search != INVALID_HANDLE_VALUE) FindClose(search);
  }
  return spelled;
#else
  return canonical(path, error);
#endif
}

}  // namespace sori

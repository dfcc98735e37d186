#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace sori::test {

/// An empty folder that is removed at the end of the scope.
class TempDir {
 public:
  TempDir();
  ~TempDir();
  TempDir(const TempDir&) = delete;
  TempDir& operator=(const TempDir&) = delete;

  /// The path of a file in it.
  std::string operator/(std::string_view name) const { return path_of(name).string(); }
  /// Writes a file in it, and returns its path.
  std::string write(std::string_view name, std::string_view content) const;

 private:
  // Names are UTF-8. On Windows a plain string would be read in the code page.
  std::filesystem::path path_of(std::string_view name) const { return root_ / std::u8string(name.begin(), name.end()); }

  std::filesystem::path root_;
};

}  // namespace sori::test

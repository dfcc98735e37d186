#pragma once

#include <filesystem>
#include <map>
#include <system_error>
#include <utility>

namespace sori {

/// While one lives, true_path on its thread walks each folder's path only once. That walk asks the system about every
/// name on the way, which is most of the time that a large bank would take to load.
class FolderMemo {
 public:
  FolderMemo() : outer_(std::exchange(current_, this)) {}
  ~FolderMemo() { current_ = outer_; }
  FolderMemo(const FolderMemo&) = delete;
  FolderMemo& operator=(const FolderMemo&) = delete;

 private:
  friend std::filesystem::path true_path(const std::filesystem::path& path, std::error_code& error);

  static inline thread_local FolderMemo* current_ = nullptr;
  FolderMemo* outer_;
  std::map<std::filesystem::path::string_type, std::filesystem::path> folders_;
};

}  // namespace sori

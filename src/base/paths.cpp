#include "base/paths.hpp"

#include "base/text.hpp"

#ifdef _WIN32
#include <windows.h>
#endif

#include "base/folder_memo.hpp"

namespace sori {
namespace {

// Windows names files in UTF-16, so there a path has to be text. Elsewhere it can be any bytes.
bool has_native_spelling([[maybe_unused]] std::string_view path) {
#ifdef _WIN32
  return is_utf8(path);
#else
  return true;
#endif
}

}  // namespace

Result<> check_path(std::string_view utf8) {
  if (utf8.find('\0') != std::string_view::npos) return fail("the path has a null character in it");
  if (!has_native_spelling(utf8)) return fail("the path is not UTF-8");
  return {};
}

std::string utf8_of(const std::filesystem::path& path) {
  const std::u8string text = path.generic_u8string();
  return {text.begin(), text.end()};
}

std::filesystem::path native_path(std::string_view utf8) {
  if (!has_native_spelling(utf8)) return native_path(printable(utf8));
  return std::u8string(utf8.begin(), utf8.end());
}

namespace {

// MinGW's canonical keeps the letter case that it is given.
void append_as_on_disk(std::filesystem::path& folder, const std::filesystem::path& name) {
#ifdef _WIN32
  WIN32_FIND_DATAW found{};
  const HANDLE search = FindFirstFileW((folder / name).c_str(), &found);
  folder /= search != INVALID_HANDLE_VALUE ? found.cFileName : name.c_str();
  if (search != INVALID_HANDLE_VALUE) FindClose(search);
#else
  folder /= name;
#endif
}

std::filesystem::path walk_path(const std::filesystem::path& path, std::error_code& error) {
#ifdef _WIN32
  const std::filesystem::path whole = canonical(path, error);
  std::filesystem::path spelled = whole.root_path();
  for (const std::filesystem::path& name : whole.relative_path()) append_as_on_disk(spelled, name);
  return spelled;
#else
  return canonical(path, error);
#endif
}

}  // namespace

std::filesystem::path true_path(const std::filesystem::path& path, std::error_code& error) {
  FolderMemo* const memo = FolderMemo::current_;
  if (memo == nullptr || !is_regular_file(symlink_status(path, error))) return walk_path(path, error);
  const auto& text = path.native();
  const std::filesystem::path name = path.filename();
  const auto [folder, is_new] = memo->folders_.try_emplace(text.substr(0, text.size() - name.native().size()));
  if (is_new) folder->second = walk_path(std::filesystem::path(folder->first) / ".", error);
  if (folder->second.empty()) return walk_path(path, error);
  std::filesystem::path spelled = folder->second;
  append_as_on_disk(spelled, name);
  return spelled;
}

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

#include "stage/units/paths.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "sori/file_system.hpp"

namespace sori::stage {
namespace {

namespace fs = std::filesystem;

fs::path folder_of(const std::string& file) { return native_path(real_path(file)).parent_path(); }

/// The entry of `folder` that `name` means, or the name as it is if there is none.
Result<fs::path> find_entry(const fs::path& folder, const fs::path& name) {
  std::error_code error;
  if (fs::exists(folder / name, error)) return folder / name;
  fs::path found;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
    if (!same_but_for_case(path_text(entry->path().filename()), path_text(name))) continue;
    if (!found.empty()) {
      return fail(fmt::format("it could be {} or {}", path_text(found), path_text(entry->path())));
    }
    found = entry->path();
  }
  return found.empty() ? folder / name : found;
}

}  // namespace

fs::path native_path(std::string_view utf8) { return std::u8string(utf8.begin(), utf8.end()); }

std::string path_text(const fs::path& path) {
  const std::u8string text = path.generic_u8string();
  return {text.begin(), text.end()};
}

std::string real_path(std::string_view path) { return path_text(native_path(native_file_system()->canonical(path))); }

bool path_exists(const std::string& path) {
  std::error_code error;
  return fs::exists(native_path(path), error);
}

bool is_folder(const std::string& path) {
  std::error_code error;
  return fs::is_directory(native_path(path), error);
}

bool is_within(const std::string& path, const std::string& folder) {
  return !path.empty() && real_path(path).starts_with(path_text(native_path(real_path(folder)) / ""));
}

std::string file_name(const std::string& path) { return path_text(native_path(path).filename()); }

Result<std::string> find_file(std::string_view typed, const std::string& owner) {
  std::string slashed(typed);
  std::ranges::replace(slashed, '\\', '/');
  const fs::path wanted = (folder_of(owner) / native_path(slashed)).lexically_normal();
  if (native_file_system()->check(path_text(wanted))) return path_text(wanted);

  fs::path found = wanted.root_path();
  for (const fs::path& name : wanted.relative_path()) {
    auto entry = find_entry(found, name);
    if (!entry) return fail(entry.error());
    found = std::move(*entry);
  }
  return native_file_system()->check(path_text(found)).map([&] { return path_text(found); });
}

std::string relative_path(const std::string& path, const std::string& owner) {
  return path_text(native_path(path).lexically_proximate(folder_of(owner)));
}

bool same_but_for_case(std::string_view a, std::string_view b) {
  return std::ranges::equal(a, b, [](unsigned char x, unsigned char y) { return std::tolower(x) == std::tolower(y); });
}

}  // namespace sori::stage

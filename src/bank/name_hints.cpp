#include "bank/name_hints.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <functional>

#include "base/paths.hpp"
#include "base/text.hpp"

namespace sori {
namespace {

// Each search reads every name of a folder, and a bank of the older shape tries many names that are not there.
constexpr int kMostNameSearches = 200;

std::string upper_stem(std::string_view name) { return upper_case(name.substr(0, name.rfind('.'))); }

}  // namespace

const NameHints::Folder& NameHints::list(const std::string& path) {
  const auto [entry, is_new] = folders_.try_emplace(path);
  Folder& folder = entry->second;
  if (!is_new) return folder;
  std::error_code error;
  for (std::filesystem::directory_iterator file(native_path(path + "."), error), end; !error && file != end;
       file.increment(error)) {
    folder.names.push_back(utf8_of(file->path().filename()));
  }
  std::ranges::sort(folder.names);
  for (const std::string& name : folder.names) {
    folder.by_name.emplace(upper_case(name), name);
    folder.by_stem.emplace(upper_stem(name), name);
  }
  return folder;
}

std::string NameHints::hint(const std::string& missing, const Problems& problems) {
  // The first part of the path that is not there is the wrong one, be it a folder or the file.
  for (std::size_t start = native_path(missing).root_path().u8string().size(); start < missing.size();) {
    const std::size_t end = std::min(missing.find_first_of(kPathSeparators, start), missing.size());
    std::error_code error;
    if (end == start || std::filesystem::exists(native_path(missing.substr(0, end)), error)) {
      start = end + 1;
      continue;
    }
    const std::string name = missing.substr(start, end - start);
    const Folder& folder = list(missing.substr(0, start));
    if (const auto same = folder.by_name.find(upper_case(name)); same != folder.by_name.end()) {
      return fmt::format("; the letter case differs (did you mean {}?)", quote(same->second));
    }
    if (const auto akin = folder.by_stem.find(upper_stem(name)); akin != folder.by_stem.end()) {
      return fmt::format(" (did you mean {}?)", quote(akin->second));
    }
    return ++searches_ <= kMostNameSearches ? problems.suggestion(name, folder.names) : "";
  }
  return {};
}

}  // namespace sori

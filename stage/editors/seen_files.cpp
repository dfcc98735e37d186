#include "stage/editors/seen_files.hpp"

#include "stage/units/paths.hpp"
#include "stage/units/text_file.hpp"

namespace sori::stage {

void SeenFiles::note(const std::string& path) { texts_[path] = read_text(path).value_or(""); }

bool SeenFiles::is_foreign(const std::string& path) const {
  if (!path_exists(path)) return false;
  const auto seen = texts_.find(path);
  const auto text = read_text(path);
  return seen == texts_.end() || !text || *text != seen->second;
}

bool path_exists(const std::string& path) {
  std::error_code error;
  return std::filesystem::exists(native_path(path), error);
}

bool is_within(const std::string& path, const std::string& folder) {
  return !path.empty() && real_path(path).starts_with(path_text(native_path(real_path(folder)) / ""));
}

std::string file_name(const std::string& path) { return path_text(native_path(path).filename()); }

}  // namespace sori::stage

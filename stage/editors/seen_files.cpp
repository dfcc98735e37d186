#include "stage/editors/seen_files.hpp"

#include "stage/units/paths.hpp"
#include "stage/units/text_file.hpp"

namespace sori::stage {

void SeenFiles::note(const std::string& path) { texts_[path] = read_text(path).value_or(""); }

bool SeenFiles::is_foreign(const std::string& path, const std::string& own) const {
  if (!path_exists(path)) return false;
  if (path != own) return true;
  const auto seen = texts_.find(path);
  const auto text = read_text(path);
  return seen == texts_.end() || !text || *text != seen->second;
}

}  // namespace sori::stage

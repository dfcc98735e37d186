#pragma once

#include <map>
#include <string>

namespace sori::stage {

/// Remembers the text of a document's files, to tell its own from those that it must ask before replacing.
class SeenFiles {
 public:
  /// Call it after reading or writing the file.
  void note(const std::string& path);
  /// Whether to ask before writing to `path`: something is there, other than the document's `own` file as last noted.
  bool is_foreign(const std::string& path, const std::string& own) const;

 private:
  std::map<std::string, std::string> texts_;
};

}  // namespace sori::stage

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "stage/editors/file_flow.hpp"

namespace sori::stage {

/// The inside of a file dialog: a folder's entries, and a field for a name or a whole path.
class FileBrowser {
 public:
  FileBrowser(const FileFlow::Pick& request, std::string samples_folder);

  struct Answer {
    std::optional<std::string> path;
    bool cancelled = false;
  };
  Answer draw();

 private:
  struct Entry {
    bool is_file;
    std::string name;

    auto operator<=>(const Entry&) const = default;
  };

  void enter(const std::string& folder);
  /// True if a file was double-clicked.
  bool draw_entries();
  std::string path_of(const std::string& name) const;

  std::vector<std::string> extensions_;
  bool saving_;
  std::string samples_folder_;
  std::string folder_;
  std::vector<Entry> entries_;
  std::string problem_;
  std::string name_;
  bool wants_focus_ = true;
};

}  // namespace sori::stage

#pragma once

#include <optional>
#include <string>

#include "stage/editors/file_browser.hpp"
#include "stage/editors/file_flow.hpp"

namespace sori::stage {

/// Shows whatever a FileFlow is asking as a dialog, and hands it the answer.
class Questions {
 public:
  Questions(FileFlow& flow, std::string samples_folder) : flow_(flow), samples_folder_(std::move(samples_folder)) {}

  void draw(const std::string& document_name);

 private:
  void draw_error();
  void draw_replacing();
  void draw_picking();
  void draw_unsaved(const std::string& document_name);

  FileFlow& flow_;
  std::string samples_folder_;
  std::optional<FileBrowser> browser_;
  bool was_open_ = false;
};

}  // namespace sori::stage

#pragma once

#include <map>
#include <string>

#include "sori/notification.hpp"

namespace sori::panel {

/// The error of each file that is broken, until it is mended, and for a moment the file that was last reloaded.
class FileNews {
 public:
  void notice(const Notification& notification);
  void draw();

 private:
  // By the file's name.
  std::map<std::string, std::string> errors_;
  std::string reloaded_;
  float seconds_to_show_ = 0;
};

}  // namespace sori::panel
